/* The shipped traversal, or ray queries where the device has them, and the rasteriser's many views,
 * against Embree. */
#include "oracle.h"

#include "mesh/shapes.h"
#include "render/internal.h"
#include "support/gltf_writer.h"
#include "world/world.h"

#include <cglm/struct/mat3.h>
#include <string.h>

BRUME_SHADER(trace_list);

enum {
    RAY_COUNT = 20000
};

#define CHECK(call) assert_succeeds(call, error)

static brume_error error;
static brume_world *world;
static brume_renderer *renderer;
static brume_graph *graph;
static brume_frame frame;
static brume_frame_settings settings = {.ray_queries = true};
static BRUME_ARRAY(brume_id) instances;
static uint64_t random_state = 5;
static test_ray rays[RAY_COUNT];
static test_hit hits[RAY_COUNT], expected[RAY_COUNT];

/* Everything stands far from the origin. */
static const brume_dvec3 eye = {{3e5, -2e4, 1e5}};

static int open_world(void **state) {
    (void)state;
    const test_path store = scratch_path("store");
    world = brume_world_create(&(brume_world_desc){
        .store_folder = store.text, .transcoder_path = BRUME_BUILD_FOLDER "/brume-transcode"});
    renderer = brume_renderer_create(&(brume_renderer_desc){0}, &error);
    CHECK(renderer != NULL);
    graph = brume_graph_create(renderer->gpu);
    return 0;
}

static int close_world(void **state) {
    (void)state;
    brume_graph_destroy(graph);
    brume_renderer_destroy(renderer);
    brume_world_destroy(world);
    free(instances.items);
    return 0;
}

static int clear_world(void **state) {
    (void)state;
    while (instances.count)
        CHECK(brume_world_remove(world, instances.items[--instances.count], &error));
    return 0;
}

static void begin_frame(void) {
    brume_graph_begin(graph, BRUME_GRAPH_IN_ORDER);
    CHECK(brume_world_wait(world, &error));
    frame = (brume_frame){.gpu = renderer->gpu,
                          .graph = graph,
                          .settings = &settings,
                          .eye = eye,
                          .snapshot = brume_world_snapshot(world, &error),
                          .counters = brume_graph_buffer(graph, sizeof(brume_gpu_counters)),
                          .constants.camera.position = brume_position_from(eye)};
    frame.common =
        (brume_inputs){.reads = {{"noise_ranks", brume_graph_import(graph, renderer->noise)}},
                       .tallies = {{"counters", frame.counters}},
                       .constants = {{"frame", BRUME_BYTES(frame.constants)}}};
    CHECK(brume_follow_world(renderer, &frame, &error));
}

static void end_frame(brume_resource result, void *contents, size_t bytes) {
    brume_storage *download = brume_storage_create(
        renderer->gpu, &(brume_storage_desc){.bytes = bytes, .placing = BRUME_FOR_DOWNLOAD});
    brume_graph_copy(graph, "test.copy", result, brume_graph_import(graph, download));
    CHECK(brume_graph_submit(graph, &error) && brume_graph_wait(graph, NULL, &error));
    memcpy(contents, brume_storage_contents(download), bytes);
    brume_storage_destroy(download);
}

static void trace_on_device(uint32_t any_hit) {
    const uint32_t count = RAY_COUNT;
    begin_frame();
    const brume_resource result = brume_graph_buffer(graph, sizeof hits);
    brume_graph_compute(
        graph, &(brume_pass_desc){.name = "test.trace",
                                  .shader = &brume_shader_trace_list,
                                  .shared = {&frame.common, &frame.scene, &frame.rays},
                                  .reads = {{"rays", brume_graph_data(graph, BRUME_BYTES(rays))}},
                                  .writes = {{"hits", result}},
                                  .constants = {{"ray_count", BRUME_BYTES(count)},
                                                {"any_hit", BRUME_BYTES(any_hit)}},
                                  .threads = count});
    end_frame(result, hits, sizeof hits);
}

static bool hits_agree(test_hit a, test_hit b) {
    if (a.instance == BRUME_NONE || b.instance == BRUME_NONE)
        return a.instance == b.instance;
    return a.instance == b.instance && a.triangle == b.triangle &&
           fabsf(a.distance - b.distance) < 1e-3F * (1 + b.distance) &&
           abs(a.weights[0] - b.weights[0]) + abs(a.weights[1] - b.weights[1]) < 600;
}

/* A few rays graze an edge, where either answer is right. Every eighth runs along an axis. */
static void compare_random_rays(float reach) {
    for (size_t i = 0; i < RAY_COUNT; i++) {
        rays[i] = (test_ray){glms_vec3_scale(random_point(&random_state), reach),
                             random_point(&random_state)};
        if (i % 8 == 0)
            rays[i].direction.raw[i % 3] = rays[i].direction.raw[(i + 1) % 3] = 0;
    }
    trace_on_device(false);
    oracle_trace(frame.snapshot, eye, rays, RAY_COUNT, expected);
    int wrong = 0, found = 0;
    for (size_t i = 0; i < RAY_COUNT; i++) {
        wrong += !hits_agree(hits[i], expected[i]);
        found += expected[i].instance != BRUME_NONE;
    }
    trace_on_device(true);
    for (size_t i = 0; i < RAY_COUNT; i++)
        wrong += (hits[i].instance == BRUME_NONE) != (expected[i].instance == BRUME_NONE);
    assert_in_range(found, RAY_COUNT / 50, RAY_COUNT - 100);
    assert_in_range(wrong, 0, 5);
}

static brume_mesh add_mesh(test_shape shape) {
    brume_material material;
    CHECK(brume_world_add_material(world, &(brume_material_desc){.double_sided = true}, &material,
                                   &error));
    const brume_part_desc part = {
        .vertex_count = shape.count, .positions = shape.items->raw, .material = material};
    brume_mesh mesh;
    CHECK(brume_world_add_mesh(world, &(brume_mesh_desc){.parts = &part, .part_count = 1}, &mesh,
                               &error));
    free(shape.items);
    return mesh;
}

static void add_instance(brume_instance_desc desc) {
    brume_instance instance;
    CHECK(brume_world_add_instance(world, &desc, &instance, &error));
    brume_array_push(&instances, instance.id);
}

/* Stretched, and mirrored half of the time. */
static brume_transform random_transform(double reach) {
    brume_transform transform = {0};
    for (int axis = 0; axis < 3; axis++) {
        transform.position[axis] = eye.raw[axis] + reach * (2 * random_unit(&random_state) - 1);
        transform.rotation[axis] = 360 * random_unit(&random_state);
        transform.scale[axis] =
            copysign(0.3 + random_unit(&random_state), random_unit(&random_state) - 0.5);
    }
    return transform;
}

static void add_clutter(int count) {
    test_shape soup = {0}, cube = {0};
    add_soup(&soup, 500, 0.2F, &random_state);
    add_soup(&soup, 10, 2, &random_state);
    add_cube(&cube, 8);
    const brume_mesh meshes[] = {add_mesh(soup), add_mesh(cube)};
    for (int i = 0; i < count; i++)
        add_instance(
            (brume_instance_desc){.mesh = meshes[i % 2], .transform = random_transform(8)});
}

/* First a few move, which refits the top level, and then all, which rebuilds it. */
static void test_rays_agree_with_embree_as_things_move(void **state) {
    (void)state;
    add_clutter(200);
    compare_random_rays(9);
    for (size_t stride = 67; stride >= 1; stride /= 67) {
        for (size_t i = 0; i < instances.count; i += stride) {
            const brume_transform transform = random_transform(8);
            CHECK(brume_world_move(world, instances.items[i], &transform, &error));
        }
        compare_random_rays(9);
    }
}

static void test_no_ray_slips_through_an_edge_or_a_corner(void **state) {
    (void)state;
    test_shape cube = {0};
    add_cube(&cube, 16);
    for (size_t i = 0; i < RAY_COUNT; i++) {
        const size_t first = i * 3 % cube.count;
        const brume_vec3 origin = glms_vec3_scale(random_point(&random_state), 0.9F);
        const float along = i % 2 ? (float)random_unit(&random_state) : 0;
        const brume_vec3 target =
            glms_vec3_lerp(cube.items[first + i / 2 % 3], cube.items[first], along);
        rays[i] = (test_ray){origin, glms_vec3_sub(target, origin)};
    }
    add_instance(
        (brume_instance_desc){.mesh = add_mesh(cube), .transform.position = {eye.x, eye.y, eye.z}});
    /* A driver's queries are not Brume's to vouch for, and lavapipe's do let some through. */
    settings.ray_queries = false;
    trace_on_device(false);
    settings.ray_queries = true;
    for (size_t i = 0; i < RAY_COUNT; i++)
        assert_near(hits[i].distance, 1, 1e-4);
}

/* A cube whose top follows a turning joint, and which a morph target shears. */
static test_path write_bending_cube(void) {
    test_shape cube = {0};
    add_cube(&cube, 12);
    uint8_t(*joints)[4] = brume_allocate(cube.count, sizeof *joints);
    brume_vec4 *weights = brume_allocate(cube.count, sizeof *weights);
    brume_vec3 *offsets = brume_allocate(cube.count, sizeof *offsets);
    for (size_t i = 0; i < cube.count; i++) {
        const float height = 0.5F + 0.5F * cube.items[i].y;
        joints[i][1] = 1;
        weights[i] = (brume_vec4){{1 - height, height, 0, 0}};
        offsets[i].z = height * height;
    }
    gltf_writer gltf = gltf_begin();
    gltf_add_accessor(&gltf, "VEC3", GLTF_FLOAT, false, (brume_bytes){cube.items, 12 * cube.count});
    gltf_add_accessor(&gltf, "VEC4", GLTF_UNSIGNED_BYTE, false,
                      (brume_bytes){joints, 4 * cube.count});
    gltf_add_accessor(&gltf, "VEC4", GLTF_FLOAT, false, (brume_bytes){weights, 16 * cube.count});
    gltf_add_accessor(&gltf, "VEC3", GLTF_FLOAT, false, (brume_bytes){offsets, 12 * cube.count});
    GLTF_FLOATS(&gltf, "SCALAR", 0, 1);
    GLTF_FLOATS(&gltf, "VEC4", 0, 0, 0, 1, 0, 0, 0.6F, 0.8F);
    gltf_set(&gltf,
             "{'meshes': [{'primitives': [{'targets': [{'POSITION': 3}], 'attributes': "
             "{'POSITION': 0, 'JOINTS_0': 1, 'WEIGHTS_0': 2}}]}], 'skins': [{'joints': [1, 2]}],"
             " 'nodes': [{'mesh': 0, 'skin': 0}, {'children': [2]}, {'translation': [0, 1, 0]}],"
             " 'animations': [{'samplers': [{'input': 4, 'output': 5}, {'input': 4, 'output': 4}],"
             " 'channels': [{'sampler': 0, 'target': {'node': 2, 'path': 'rotation'}},"
             " {'sampler': 1, 'target': {'node': 0, 'path': 'weights'}}]}]}");
    free(cube.items);
    free(joints);
    free(weights);
    free(offsets);
    return gltf_save(&gltf, "bending.glb");
}

static void test_refitted_poses_agree_with_embree(void **state) {
    (void)state;
    const test_path path = write_bending_cube();
    brume_model model;
    CHECK(brume_world_add_model(world, &(brume_model_desc){.path = path.text}, &model, &error));
    for (int i = 0; i < 3; i++)
        add_instance((brume_instance_desc){
            .model = model, .transform = random_transform(2), .speed = 1 + i});
    for (int step = 0; step < 3; step++) {
        CHECK(brume_world_set_time(world, 0.4 * step, &error));
        compare_random_rays(4);
    }
}

enum {
    VIEW_SIDE = 64,
    VIEW_PIXELS = VIEW_SIDE * VIEW_SIDE
};

/* Three views side by side, along the three axes. Nearness is the near plane over the depth. */
static void test_one_rasterisation_draws_many_views(void **state) {
    (void)state;
    add_clutter(60);
    static const brume_raster_room room;
    static brume_uvec2 fragments[VIEW_SIDE][3][VIEW_SIDE];
    const mat3s axes = glms_mat3_identity();
    brume_gpu_camera views[3];
    for (uint32_t i = 0; i < 3; i++) {
        views[i] = (brume_gpu_camera){.right = axes.col[i],
                                      .down = axes.col[(i + 1) % 3],
                                      .forward = axes.col[(i + 2) % 3],
                                      .position = brume_position_from(eye),
                                      .focal_px = {{32, 32}},
                                      .center_px = {{32, 32}},
                                      .near_m = 1e-3F,
                                      .far_m = 1e3F,
                                      .size_px = {{VIEW_SIDE, VIEW_SIDE}},
                                      .corner_px = {{i * VIEW_SIDE, 0}}};
        for (uint32_t pixel = 0; pixel < VIEW_PIXELS; pixel++) {
            const uint32_t row = pixel / VIEW_SIDE;
            test_ray *ray = &rays[i * VIEW_PIXELS + pixel];
            *ray = (test_ray){glms_vec3_zero(), views[i].forward};
            ray->direction.raw[i] = ((float)(pixel % VIEW_SIDE) - 31.5F) / 32;
            ray->direction.raw[(i + 1) % 3] = ((float)row - 31.5F) / 32;
        }
    }
    begin_frame();
    const brume_resource target = brume_graph_buffer(graph, sizeof fragments);
    brume_graph_fill(graph, "test.clear", target, 0);
    brume_rasterize(&frame, &(brume_raster_desc){.scene = &renderer->scene,
                                                 .room = &room,
                                                 .views = views,
                                                 .view_count = 3,
                                                 .target = target,
                                                 .target_size_px = {{3 * VIEW_SIDE, VIEW_SIDE}}});
    end_frame(target, fragments, sizeof fragments);
    oracle_trace(frame.snapshot, eye, rays, 3 * VIEW_PIXELS, expected);
    int wrong = 0;
    for (size_t i = 0; i < 3 * VIEW_PIXELS; i++) {
        float nearness;
        memcpy(&nearness, &fragments[i % VIEW_PIXELS / VIEW_SIDE][i / VIEW_PIXELS][i % VIEW_SIDE].y,
               4);
        wrong += !(fabsf(nearness - 1e-3F / expected[i].distance) <= 0.005F * nearness);
    }
    assert_in_range(wrong, 0, 3 * VIEW_PIXELS / 300);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(test_rays_agree_with_embree_as_things_move, clear_world),
        cmocka_unit_test_teardown(test_no_ray_slips_through_an_edge_or_a_corner, clear_world),
        cmocka_unit_test_teardown(test_refitted_poses_agree_with_embree, clear_world),
        cmocka_unit_test_teardown(test_one_rasterisation_draws_many_views, clear_world),
    };
    return cmocka_run_group_tests(tests, open_world, close_world);
}
