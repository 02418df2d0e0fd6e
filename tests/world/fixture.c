#include "fixture.h"

#include <sched.h>

brume_world *world;
brume_error error;
captured_log messages;
brume_option_values options;

int open_world(void **state) {
    (void)state;
    capture_log(&messages);
    brume_option_reset(&options);
    world = brume_world_create(&(brume_world_desc){
        .store_folder = scratch_path("store").text,
        .transcoder_path = BRUME_BUILD_FOLDER "/brume-transcode",
        .options = &options,
        .log = &messages.log,
    });
    return 0;
}

int close_world(void **state) {
    (void)state;
    brume_world_destroy(world);
    return 0;
}

const brume_snapshot *snapshot_on_one_core(void) {
    cpu_set_t all, one;
    assert_int_equal(sched_getaffinity(0, sizeof all, &all), 0);
    CPU_ZERO(&one);
    CPU_SET(sched_getcpu(), &one);
    assert_int_equal(sched_setaffinity(0, sizeof one, &one), 0);
    const brume_snapshot *snapshot = snapshot_now();
    assert_int_equal(sched_setaffinity(0, sizeof all, &all), 0);
    return snapshot;
}

brume_mesh add_box(float x, float y, float z) {
    const float corners[] = {0, 0, 0, x, 0, 0, 0, y, 0, x, y, 0,
                             0, 0, z, x, 0, z, 0, y, z, x, y, z};
    static const uint32_t indices[] = {0, 2, 1, 1, 2, 3, 4, 5, 6, 5, 7, 6, 0, 1, 4, 1, 5, 4,
                                       2, 6, 3, 3, 6, 7, 0, 4, 2, 2, 4, 6, 1, 3, 5, 3, 7, 5};
    const brume_part_desc part = {
        .vertex_count = 8, .index_count = 36, .indices = indices, .positions = corners};
    brume_mesh mesh;
    MUST(brume_world_add_mesh(world, &(brume_mesh_desc){.parts = &part, .part_count = 1}, &mesh,
                              &error));
    return mesh;
}

brume_instance add_instance(brume_instance_desc desc) {
    brume_instance instance;
    MUST(brume_world_add_instance(world, &desc, &instance, &error));
    return instance;
}

gltf_writer begin_triangle(void) {
    gltf_writer file = gltf_begin();
    GLTF_FLOATS(&file, "VEC3", 0, 0, 0, 1, 0, 0, 0, 1, 0);
    gltf_add(&file, "meshes", "{'primitives': [{'attributes': {'POSITION': 0}}]}");
    return file;
}

test_path save_with(gltf_writer *file, const char *name, const char *members) {
    gltf_set(file, "{%s}", members);
    return gltf_save(file, name);
}

brume_model add_model(test_path path) {
    brume_model model;
    MUST(brume_world_add_model(world, &(brume_model_desc){.path = path.text}, &model, &error));
    MUST(brume_world_poll(world, model.id, true, &error));
    return model;
}

const brume_snapshot *snapshot_now(void) {
    const brume_snapshot *snapshot = brume_world_snapshot(world, &error);
    MUST(snapshot != NULL);
    return snapshot;
}

const brume_snapshot *snapshot_at(double seconds) {
    MUST(brume_world_set_time(world, seconds, &error));
    return snapshot_now();
}

brume_box placed_bounds(const brume_snapshot *snapshot, uint32_t index) {
    const brume_placement *placement = &snapshot->placements[index];
    const brume_box bounds = placement->pose == BRUME_NONE
                                 ? snapshot->meshes[placement->mesh].data->bounds
                                 : snapshot->poses[placement->pose].bounds_mesh;
    return brume_affine_box(&placement->world_from_mesh, bounds);
}

void check_point(brume_dvec3 point, brume_dvec3 expected, double tolerance, const char *file,
                 int line) {
    static const char *const names[] = {"x", "y", "z"};
    for (int axis = 0; axis < 3; axis++)
        check_near(point.raw[axis], expected.raw[axis], tolerance, names[axis], file, line);
}
