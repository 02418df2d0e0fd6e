#include "render/rays/driver.h"

#include "render/rays/rays_layout.h"

#include <string.h>

typedef struct driver_mesh {
    brume_storage *indices;
    brume_storage *structure; /* null if only its poses are drawn */
} driver_mesh;

typedef struct builder {
    brume_driver_scene *driver;
    const brume_gpu_scene *scene;
    const brume_frame *frame;
    BRUME_ARRAY(brume_structure_build) builds;
} builder;

static void release_mesh(void *item) {
    brume_storage_destroy(((driver_mesh *)item)->indices);
    brume_storage_destroy(((driver_mesh *)item)->structure);
}

static void release_poses(brume_driver_scene *driver) {
    while (driver->poses.count > 0)
        brume_storage_destroy(driver->poses.items[--driver->poses.count]);
}

/* Vulkan takes indices only without gaps. */
static driver_mesh *want_mesh(const builder *state, const brume_snapshot_mesh *source) {
    driver_mesh *mesh = brume_residents_want(&state->driver->meshes, source->serial, sizeof *mesh);
    if (mesh->indices)
        return mesh;
    const size_t count = source->data->triangle_count;
    brume_uvec3 *corners = brume_allocate(count, sizeof *corners);
    for (size_t i = 0; i < count; i++)
        memcpy(&corners[i], &source->data->triangles[i], sizeof *corners);
    brume_buffer_assign(state->frame->gpu, &mesh->indices,
                        (brume_bytes){corners, count * sizeof *corners});
    free(corners);
    return mesh;
}

/* Returns the address of a placement's triangles, and lists their build if they need one. */
static uint64_t want_triangles(builder *state, uint32_t index) {
    const brume_placement *placement = &state->frame->snapshot->placements[index];
    const brume_snapshot_mesh *source = &state->frame->snapshot->meshes[placement->mesh];
    const brume_gpu_instance *instance =
        (brume_gpu_instance *)state->scene->instances.items + index;
    const brume_gpu_geometry *geometry =
        (brume_gpu_geometry *)state->scene->geometries.items + instance->geometry;
    driver_mesh *mesh = want_mesh(state, source);
    const brume_structure_desc desc = {.items = brume_storage_address(mesh->indices),
                                       .count = source->data->triangle_count,
                                       .positions = geometry->positions,
                                       .vertex_count = source->data->vertex_count,
                                       .deforms = placement->pose != BRUME_NONE};
    brume_storage **structure =
        desc.deforms ? &state->driver->poses.items[placement->pose] : &mesh->structure;
    const bool is_new = !*structure;
    if (is_new)
        *structure = brume_structure_create(state->frame->gpu, &desc);
    if (is_new || (desc.deforms && instance->moved_revision > state->driver->revision))
        brume_array_push(&state->builds, (brume_structure_build){*structure, desc, !is_new});
    return brume_structure_address(*structure);
}

static brume_structure_instance place_instance(builder *state, uint32_t index) {
    const bool has_holes = state->scene->placements[index].holed_parts;
    brume_affine transform = state->frame->snapshot->placements[index].world_from_mesh, inverse;
    const uint64_t triangles = want_triangles(state, index);
    brume_structure_instance instance = {
        .number_and_mask = index | (BRUME_MASK_OF_ALL | (has_holes ? BRUME_MASK_WITH_HOLES : 0))
                                       << 24,
        .flags = has_holes ? 0 : BRUME_INSTANCE_IS_OPAQUE,
        .structure = brume_affine_thicken(&transform, &inverse) ? triangles : 0};
    for (int row = 0; row < 3; row++) {
        transform.rows[row][3] -= state->frame->eye.raw[row];
        for (int column = 0; column < 4; column++)
            instance.rows[row][column] = (float)transform.rows[row][column];
    }
    return instance;
}

static void build_top(brume_driver_scene *driver, const brume_frame *frame,
                      const brume_structure_instance *instances) {
    const uint32_t count = frame->snapshot->placement_count;
    brume_buffer_assign(frame->gpu, &driver->instances,
                        (brume_bytes){instances, count * sizeof *instances});
    const brume_structure_desc desc = {.items = brume_storage_address(driver->instances),
                                       .count = count};
    if (!driver->top || driver->instance_count != count) {
        brume_storage_destroy(driver->top);
        driver->top = brume_structure_create(frame->gpu, &desc);
    }
    driver->instance_count = count;
    driver->address = brume_structure_address(driver->top);
    brume_graph_build(frame->graph, "rays.build",
                      &(brume_structure_build){driver->top, desc, false}, 1);
}

/* Floats are exact enough only near the camera, so the top level is built again when that moves. */
void brume_driver_scene_update(brume_driver_scene *driver, const brume_gpu_scene *scene,
                               const brume_frame *frame) {
    const brume_snapshot *snapshot = frame->snapshot;
    if (driver->top && !scene->changes.restructured && !scene->changes.moved.count &&
        brume_bytes_equal(BRUME_BYTES(driver->eye), BRUME_BYTES(frame->eye)))
        return;
    if (scene->changes.remeshed_poses)
        release_poses(driver);
    while (driver->poses.count < snapshot->pose_count)
        brume_array_push(&driver->poses, NULL);
    builder state = {.driver = driver, .scene = scene, .frame = frame};
    brume_structure_instance *instances =
        brume_allocate(snapshot->placement_count, sizeof *instances);
    for (uint32_t i = 0; i < snapshot->placement_count; i++)
        instances[i] = place_instance(&state, i);
    brume_residents_sweep(&driver->meshes, release_mesh);
    brume_graph_build(frame->graph, "rays.build", state.builds.items, state.builds.count);
    build_top(driver, frame, instances);
    driver->eye = frame->eye;
    driver->revision = snapshot->revision;
    free(instances);
    free(state.builds.items);
}

void brume_driver_scene_free(brume_driver_scene *driver) {
    brume_residents_free(&driver->meshes, release_mesh);
    release_poses(driver);
    free(driver->poses.items);
    brume_storage_destroy(driver->instances);
    brume_storage_destroy(driver->top);
    *driver = (brume_driver_scene){0};
}
