#include "groups.h"

#include "mesh/shapes.h"

brume_viewer viewer;

int open_world_with_viewer(void **state) {
    viewer = (brume_viewer){
        .camera = {.fx = 1000, .fy = 1000, .cx = 500, .cy = 500},
        .fire_lamp_count = 1,
        .waits = true,
        .width = 1000,
        .height = 1000,
        .budget = {.triangles = 1000000, .bytes = UINT64_MAX, .error_px = 0.5f},
    };
    return open_world(state);
}

brume_mesh add_ball(int rings) {
    test_shape shape = {0};
    add_sphere(&shape, rings);
    const brume_part_desc part = {.vertex_count = shape.count, .positions = shape.items->raw};
    brume_mesh mesh;
    MUST(brume_world_add_mesh(world, &(brume_mesh_desc){.parts = &part, .part_count = 1}, &mesh,
                              &error));
    free(shape.items);
    return mesh;
}

test_row add_row(brume_mesh mesh, int count, brume_group_desc desc) {
    test_row row = {0};
    MUST(brume_world_add_group(world, &desc, &row.group, &error));
    for (int index = 0; index < count; index++)
        row.last = add_instance(
            (brume_instance_desc){.mesh = mesh, .group = row.group, .transform.position = {index}});
    return row;
}

const brume_snapshot *view_from(double z) {
    viewer.camera.world_from_camera = brume_affine_translation((brume_dvec3){.z = z});
    brume_world_set_viewer(world, &viewer);
    return snapshot_now();
}

uint32_t transcode_count(void) {
    return brume_store_transcode_count(brume_world_store(world));
}

uint64_t drawn_triangles(void) {
    const brume_snapshot *snapshot = snapshot_now();
    uint64_t count = 0;
    for (uint32_t index = 0; index < snapshot->placement_count; index++)
        count += snapshot->meshes[snapshot->placements[index].mesh].data->triangle_count;
    return count;
}

uint64_t serial_of(const brume_snapshot *snapshot, uint32_t placement) {
    return snapshot->meshes[snapshot->placements[placement].mesh].serial;
}

const brume_material_data *material_of(const brume_snapshot *snapshot, uint32_t placement,
                                       uint32_t part) {
    const uint32_t slot = snapshot->placements[placement].first_material_slot + part;
    return &snapshot->materials[snapshot->material_slots[slot]];
}
