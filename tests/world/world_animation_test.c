/* Node, skin and morph animation, and tracks, against closed forms. */
#include "fixture.h"

#include <math.h>

/* Accessor 1 has the times and accessor 2 the values. */
static brume_model animated_triangle(gltf_writer *file, const char *path,
                                     const char *interpolation) {
    char *members = brume_format(
        "'scenes': [{'nodes': [0, 2]}], 'nodes': [{'children': [1]}, {'mesh': 0}, {'mesh': 0}],"
        "'animations': [{'channels': [{'sampler': 0, 'target': {'node': 0, 'path': '%s'}}],"
        "                'samplers': [{'input': 1, 'output': 2, 'interpolation': '%s'}]}]",
        path, interpolation);
    char *name = brume_format("%s-%s.gltf", path, interpolation);
    const brume_model model = add_model(save_with(file, name, members));
    free(members);
    free(name);
    return model;
}

/* From x = 0 at one second to x = 8 at three. */
static brume_model slider(const char *interpolation) {
    gltf_writer file = begin_triangle();
    GLTF_FLOATS(&file, "SCALAR", 1, 3);
    GLTF_FLOATS(&file, "VEC3", 0, 0, 0, 8, 0, 0);
    return animated_triangle(&file, "translation", interpolation);
}

static double x_at(double seconds, uint32_t placement) {
    return placed_bounds(snapshot_at(seconds), placement).min.x;
}

static void steps_hold_and_lines_blend(void **state) {
    (void)state;
    add_instance((brume_instance_desc){.model = slider("STEP")});
    add_instance((brume_instance_desc){.model = slider("LINEAR")});
    static const double expected[][3] = {
        {0, 0, 0}, {1, 0, 0}, {1.5, 0, 2}, {2.75, 0, 7}, {3, 8, 8}};
    for (size_t row = 0; row < BRUME_COUNT(expected); row++) {
        assert_near(x_at(expected[row][0], 0), expected[row][1], 1e-12);
        assert_near(x_at(expected[row][0], 2), expected[row][2], 1e-12);
    }
    const brume_snapshot *snapshot = snapshot_now();
    assert_true(snapshot->placements[0].movable && !snapshot->placements[1].movable);
    assert_int_equal(snapshot->moved_revisions[1], snapshot->structure_revision);
}

static void a_cubic_spline_gives_back_a_cubic(void **state) {
    (void)state;
    gltf_writer file = begin_triangle();
    GLTF_FLOATS(&file, "SCALAR", 1, 3);
    GLTF_FLOATS(&file, "VEC3", 99, 0, 0, 1, 0, 0, 3, 0, 0, 27, 0, 0, 27, 0, 0, 99, 0, 0);
    add_instance(
        (brume_instance_desc){.model = animated_triangle(&file, "translation", "CUBICSPLINE")});
    for (int step = 4; step <= 12; step++)
        assert_near(x_at(step / 4.0, 0), pow(step / 4.0, 3), 1e-9);
}

static void rotations_take_the_short_way_at_a_steady_rate(void **state) {
    (void)state;
    gltf_writer file = begin_triangle();
    GLTF_FLOATS(&file, "SCALAR", 0, 1);
    /* 120 degrees about Z, written as the opposite quaternion. */
    GLTF_FLOATS(&file, "VEC4", 0, 0, 0, 1, 0, 0, -0.8660254f, -0.5f);
    add_instance((brume_instance_desc){.model = animated_triangle(&file, "rotation", "LINEAR")});
    for (int step = 0; step <= 8; step++) {
        const double radians = 15 * step * BRUME_RADIANS_PER_DEGREE;
        const brume_affine *matrix = &snapshot_at(step / 8.0)->placements[0].world_from_mesh;
        assert_point(brume_affine_column(matrix, 0), cos(radians), sin(radians), 0, 1e-6);
    }
}

static void instances_of_one_model_keep_their_own_time(void **state) {
    (void)state;
    const brume_model model = slider("LINEAR");
    add_instance((brume_instance_desc){.model = model});
    add_instance((brume_instance_desc){.model = model, .play_once = true});
    add_instance((brume_instance_desc){.model = model, .start_seconds = 4, .speed = 2.5});
    add_instance((brume_instance_desc){.model = model, .at_rest = true});
    static const double expected[] = {4, 8, 6, 0};
    for (uint32_t index = 0; index < BRUME_COUNT(expected); index++)
        assert_near(x_at(5, 2 * index), expected[index], 1e-9);
    assert_near(x_at(3e6 + 2, 0), 4, 1e-6);

    const brume_extent extent = brume_world_measure_all(world);
    assert_near(extent.max[0], 9, 1e-9);
    assert_near(extent.duration_seconds, 4 + 3 / 2.5, 1e-9);
}

static void clips_are_chosen_by_name_or_number(void **state) {
    (void)state;
    gltf_writer file = begin_triangle();
    GLTF_FLOATS(&file, "SCALAR", 0);
    GLTF_FLOATS(&file, "VEC3", 1, 0, 0);
    GLTF_FLOATS(&file, "VEC3", 2, 0, 0);
#define CHANNELS "'channels': [{'sampler': 0, 'target': {'node': 0, 'path': 'translation'}}]"
    const test_path path =
        save_with(&file, "clips.gltf",
                  "'nodes': [{'mesh': 0}], 'animations': ["
                  "{'name': 'walk', 'samplers': [{'input': 1, 'output': 2}], " CHANNELS "},"
                  "{'name': 'run', 'samplers': [{'input': 1, 'output': 3}], " CHANNELS "}]");
    brume_model model;
    MUST(brume_world_add_model(world, &(brume_model_desc){.path = path.text}, &model, &error));
    const brume_instance late =
        add_instance((brume_instance_desc){.model = model, .clip_name = "fly"});
    REFUSED(brume_world_wait(world, &error), BRUME_ERROR_ARGUMENT,
            "no animation \"fly\"; it has \"walk\", \"run\"");
    MUST(brume_world_update_instance(world, late, &(brume_instance_desc){.model = model}, &error));
    MUST(brume_world_wait(world, &error));

    add_instance((brume_instance_desc){.model = model, .clip_name = "run"});
    add_instance((brume_instance_desc){.model = model, .clip_number = 2});
    assert_near(x_at(0, 0), 1, 0);
    assert_near(x_at(0, 1), 2, 0);
    assert_near(x_at(0, 2), 2, 0);
    const brume_instance_desc third = {.model = model, .clip_number = 3};
    REFUSED(brume_world_update_instance(world, late, &third, &error), BRUME_ERROR_ARGUMENT,
            "only 2");
}

static brume_dvec3 skinned(const brume_affine *world_from_mesh, const brume_matrix *joint,
                           brume_vec3 bind) {
    brume_dvec3 point;
    for (int row = 0; row < 3; row++)
        point.raw[row] = glms_vec4_dot(joint->rows[row], glms_vec4(bind, 1));
    return brume_affine_point(world_from_mesh, point);
}

static void a_skin_follows_its_joints_and_not_its_node(void **state) {
    (void)state;
    gltf_writer file = begin_triangle();
    GLTF_FLOATS(&file, "SCALAR", 0, 1);
    GLTF_FLOATS(&file, "VEC4", 0, 0, 0, 1, 0, 0, 0.70710678f, 0.70710678f);
    static const uint8_t joints[12] = {0, 0, 0, 0, 1};
    gltf_add_accessor(&file, "VEC4", GLTF_UNSIGNED_BYTE, false, BRUME_BYTES(joints));
    GLTF_FLOATS(&file, "VEC4", 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0);
    GLTF_FLOATS(&file, "MAT4", 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 1, 0, 0, 0, 0, 1, 0,
                0, 0, 0, 1, 0, -0.5f, 0, 0, 1);
    const brume_model model = add_model(save_with(
        &file, "skin.gltf",
        "'scenes': [{'nodes': [0, 1]}], 'skins': [{'joints': [1, 2], 'inverseBindMatrices': 5}],"
        "'nodes': [{'mesh': 0, 'skin': 0, 'translation': [50, 50, 50]},"
        "          {'translation': [0, 0, 10000000], 'children': [2]}, {'translation': [0.5, 0, "
        "0]}],"
        "'meshes': [{'primitives': [{'attributes': {'POSITION': 0, 'JOINTS_0': 3, 'WEIGHTS_0': "
        "4}}]}],"
        "'animations': [{'channels': [{'sampler': 0, 'target': {'node': 2, 'path': 'rotation'}}],"
        "                'samplers': [{'input': 1, 'output': 2}]}]"));
    add_instance((brume_instance_desc){.model = model});
    snapshot_at(1 / 3.0);
    const brume_snapshot *snapshot = snapshot_at(1);
    const brume_placement *placement = &snapshot->placements[0];
    const brume_pose *pose = &snapshot->poses[placement->pose];
    const brume_vec3 tip = {{1, 0, 0}};
    assert_point(skinned(&placement->world_from_mesh, &pose->mesh_from_bind[1], tip), 0.5, 0.5, 1e7,
                 1e-6);
    assert_point(
        skinned(&placement->previous_world_from_mesh, &pose->previous_mesh_from_bind[1], tip),
        0.5 + sqrt(3) / 4, 0.25, 1e7, 1e-6);
    assert_near(placed_bounds(snapshot, 0).max.x, 0.5, 1e-5);
}

static void morph_weights_blend_and_outlast_a_new_neighbour(void **state) {
    (void)state;
    gltf_writer file = begin_triangle();
    GLTF_FLOATS(&file, "SCALAR", 0, 2);
    GLTF_FLOATS(&file, "SCALAR", 0, 1);
    GLTF_FLOATS(&file, "VEC3", 0, 0, 0, 4, 0, 0, 0, 0, 0);
    const brume_model model = add_model(save_with(
        &file, "morph.gltf",
        "'nodes': [{'mesh': 0}], 'meshes': [{'weights': [0.125],"
        "    'primitives': [{'attributes': {'POSITION': 0}, 'targets': [{'POSITION': 3}]}]}],"
        "'animations': [{'channels': [{'sampler': 0, 'target': {'node': 0, 'path': 'weights'}}],"
        "                'samplers': [{'input': 1, 'output': 2}]}]"));
    add_instance((brume_instance_desc){.model = model});
    snapshot_at(0.5);
    add_instance((brume_instance_desc){.model = model, .at_rest = true});
    const brume_snapshot *snapshot = snapshot_at(1.5);
    assert_near(snapshot->poses[0].morph_weights[0], 0.75, 0);
    assert_near(snapshot->poses[0].previous_morph_weights[0], 0.25, 0);
    assert_near(snapshot->poses[1].morph_weights[0], 0.125, 0);
    assert_near(placed_bounds(snapshot, 0).max.x, 4, 1e-4);
}

static void tracks_follow_their_curves(void **state) {
    (void)state;
    const brume_instance instance = add_instance((brume_instance_desc){.mesh = add_box(1, 1, 1)});
    snapshot_now();
    brume_track_desc track = {.field = BRUME_FIELD_POSITION,
                              .key_count = 4,
                              .times = (const double[]){0, 1, 3, 4},
                              .values = (const double[]){0, 0, 0, 1, 0, 0, 9, 0, 0, 16, 0, 0}};
    static const double at_two[] = {
        [BRUME_CURVE_LINEAR] = 5, [BRUME_CURVE_SMOOTH] = 4, [BRUME_CURVE_STEP] = 1};
    for (track.curve = 0; track.curve < BRUME_COUNT(at_two); track.curve++) {
        MUST(brume_world_animate(world, instance.id, &track, &error));
        assert_near(x_at(2, 0), at_two[track.curve], 1e-12);
        assert_near(x_at(10, 0), 16, 0);
    }
    track.curve = BRUME_CURVE_LINEAR;
    track.loop = true;
    MUST(brume_world_animate(world, instance.id, &track, &error));
    assert_near(x_at(10, 0), 5, 1e-12);
    assert_near(brume_world_measure_all(world).max[0], 17, 1e-12);

    track.times = (const double[]){0, 1, 1, 4};
    REFUSED(brume_world_animate(world, instance.id, &track, &error), BRUME_ERROR_ARGUMENT, "rise");
    track.key_count = 0;
    MUST(brume_world_animate(world, instance.id, &track, &error));
    assert_near(x_at(10, 0), 0, 0);
    track.field = BRUME_FIELD_FOV;
    REFUSED(brume_world_animate(world, instance.id, &track, &error), BRUME_ERROR_ARGUMENT, "field");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST(steps_hold_and_lines_blend),
        WORLD_TEST(a_cubic_spline_gives_back_a_cubic),
        WORLD_TEST(rotations_take_the_short_way_at_a_steady_rate),
        WORLD_TEST(instances_of_one_model_keep_their_own_time),
        WORLD_TEST(clips_are_chosen_by_name_or_number),
        WORLD_TEST(a_skin_follows_its_joints_and_not_its_node),
        WORLD_TEST(morph_weights_blend_and_outlast_a_new_neighbour),
        WORLD_TEST(tracks_follow_their_curves),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
