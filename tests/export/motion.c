/* What moved in the source moves alike in the result. */
#include "export/fixture.h"

static void add_track(gltf_writer *gltf, const char *name, int node, const char *path, int times,
                      int values) {
    gltf_add(gltf, "animations",
             "{'name': '%s', 'samplers': [{'input': %d, 'output': %d}],"
             " 'channels': [{'sampler': 0, 'target': {'node': %d, 'path': '%s'}}]}",
             name, times, values, node, path);
}

static void add_spin(gltf_writer *gltf, int node, float sine) {
    const int times = GLTF_FLOATS(gltf, "SCALAR", 0, 1);
    add_track(gltf, "spin", node, "rotation", times,
              GLTF_FLOATS(gltf, "VEC4", 0, 0, 0, 1, 0, 0, sine, 1));
}

static void assert_same_motion(const char *source, const char *result, double tolerance) {
    for (int step = 0; step <= 2; step++)
        assert_same_pose(source, result, 0.45 * step, tolerance);
}

/* Three copies, of which one is mirrored and one sheared, whose wheels turn at their own speeds. */
static void test_copies_of_a_moving_design_share_a_mesh(void **state) {
    (void)state;
    static const char *const placements[] = {
        "'translation': [0, 0, 9]", "'scale': [-2, 2, 2]",
        "'matrix': [1, 0, 0, 0, 0.5, 1, 0, 0, 0, 0.25, 2, 0, 0, 0, -9, 1]"};
    gltf_writer gltf = gltf_begin();
    const int cube = gltf_add_cube(&gltf, -1);
    for (int copy = 0; copy < 3; copy++) {
        const int wheel = gltf_add(
            &gltf, "nodes", "{'mesh': %d, 'translation': [3, 0, 0], 'scale': [1, -0.5, 1]}", cube);
        gltf_add(&gltf, "nodes", "{'mesh': %d, 'children': [%d], 'extras': {'slim': true}, %s}",
                 cube, wheel, placements[copy]);
        add_spin(&gltf, wheel, 1.0f + (float)copy);
    }
    const test_path source = gltf_save(&gltf, "carts.glb"), result = slim_whole(source.text);
    assert_same_motion(source.text, result.text, 1e-3);
    json_t *json = read_glb(result.text);
    assert_int_equal(count_of(json, "meshes"), 1);
    assert_int_equal(count_of(json, "skins"), 3);
    for (size_t node = 0; node < count_of(json, "nodes"); node++)
        assert_null(json_object_get(entry_of(json, "nodes", node), "matrix"));
    assert_string_equal(json_string_value(json_object_get(entry_of(json, "animations", 0), "name")),
                        "spin");
    json_decref(json);
}

static void test_a_model_that_moves_as_one_needs_no_skin(void **state) {
    (void)state;
    gltf_writer gltf = gltf_begin();
    const int cube = gltf_add_cube(&gltf, -1);
    gltf_add(&gltf, "nodes", "{'children': [1, 2], 'translation': [6000000, 0, 0]}");
    gltf_add(&gltf, "nodes", "{'mesh': %d, 'translation': [2.1, 0, 0]}", cube);
    gltf_add(&gltf, "nodes", "{'mesh': %d, 'translation': [-2.1, 0, 0]}", cube);
    add_spin(&gltf, 0, 1);
    const test_path source = gltf_save(&gltf, "pair.glb"), result = slim_whole(source.text);
    assert_same_motion(source.text, result.text, 1e-3);
    json_t *json = read_glb(result.text);
    assert_int_equal(count_of(json, "skins"), 0);
    json_decref(json);
}

/* A triangle with a morph target, whose tip follows the second of the nodes 0 and 1. */
static int add_bending_triangle(gltf_writer *gltf, bool morphs) {
    static const uint8_t joints[] = {0, 0, 0, 0, 0, 1, 0, 0, 1, 1, 0, 0};
    const int first = GLTF_FLOATS(gltf, "VEC3", -1, 0, 5, 1, 0, 5, 0, 3, 5);
    gltf_add_accessor(gltf, "VEC4", GLTF_UNSIGNED_BYTE, false, BRUME_BYTES(joints));
    GLTF_FLOATS(gltf, "VEC4", 1, 0, 0, 0, 0.75f, 0.25f, 0, 0, 0.5f, 0.5f, 0, 0);
    return gltf_add(gltf, "meshes",
                    morphs ? "{'primitives': [{'attributes': {'POSITION': %d, 'JOINTS_0': %d,"
                             " 'WEIGHTS_0': %d}, 'targets': [{'POSITION': %d}]}], 'weights': [0.5]}"
                           : "{'primitives': [{'attributes': {'POSITION': %d, 'JOINTS_0': %d,"
                             " 'WEIGHTS_0': %d}}]}",
                    first, first + 1, first + 2, first);
}

/* A joint that also carries a rigid part, a skin with morphs, and copies of a skinned mesh. */
static void test_skins_of_every_kind(void **state) {
    (void)state;
    gltf_writer gltf = gltf_begin();
    gltf_add(&gltf, "nodes", "{'children': [1], 'translation': [1, 2, 3], 'scale': [-1, 1, 1]}");
    gltf_add(&gltf, "nodes", "{'mesh': %d, 'translation': [0, 2, 0]}", gltf_add_cube(&gltf, -1));
    gltf_add(&gltf, "skins", "{'joints': [0, 1]}");
    const int plain = add_bending_triangle(&gltf, false);
    gltf_add(&gltf, "nodes", "{'mesh': %d, 'skin': 0}", plain);
    gltf_add(&gltf, "nodes", "{'mesh': %d, 'skin': 0}", add_bending_triangle(&gltf, true));
    gltf_add(&gltf, "nodes",
             "{'mesh': %d, 'skin': 0, 'extensions': {'EXT_mesh_gpu_instancing':"
             " {'attributes': {'TRANSLATION': %d}}}}",
             plain, GLTF_FLOATS(&gltf, "VEC3", 9, 0, 0, 0, 9, 0));
    add_spin(&gltf, 1, 1);
    const test_path source = gltf_save(&gltf, "skins.glb"), result = slim_whole(source.text);
    assert_same_motion(source.text, result.text, 1e-3);

    json_t *json = read_glb(result.text);
    for (size_t index = 0; index < count_of(json, "skins"); index++) {
        const json_t *skin = entry_of(json, "skins", index);
        for (size_t joint = 0; joint < count_of(skin, "joints"); joint++)
            for (size_t other = 0; other < joint; other++)
                assert_false(
                    json_equal(entry_of(skin, "joints", joint), entry_of(skin, "joints", other)));
    }
    json_decref(json);
}

/* One cube grows from nothing; the other vanishes with a jump, which glTF's times may not have. */
static void test_scales_of_zero(void **state) {
    (void)state;
    gltf_writer gltf = gltf_begin();
    const int cube = gltf_add_cube(&gltf, -1);
    gltf_add(&gltf, "nodes", "{'mesh': %d, 'scale': [0, 0, 0]}", cube);
    gltf_add(&gltf, "nodes", "{'mesh': %d, 'translation': [4, 0, 0]}", cube);
    gltf_add(&gltf, "nodes", "{'mesh': %d, 'translation': [8, 0, 0]}", cube);
    const int times = GLTF_FLOATS(&gltf, "SCALAR", 0, 0.5f, 0.5f);
    add_track(&gltf, "grow", 0, "scale", times,
              GLTF_FLOATS(&gltf, "VEC3", 0, 0, 0, 1, 1, 1, 2, 2, 2));
    add_track(&gltf, "vanish", 1, "scale", times,
              GLTF_FLOATS(&gltf, "VEC3", 1, 1, 1, 1, 1, 1, 0, 0, 0));
    const test_path source = gltf_save(&gltf, "popping.glb"), result = slim_whole(source.text);
    assert_same_motion(source.text, result.text, 1e-3);
    opened_model *model = open_model(result.text);
    const float *keys = model->data.key_floats + model->data.channels[0].first_time;
    assert_true(keys[1] < keys[2]);
    close_model(model);
}

/* The root and the cube both move, so none of the nodes between them can be left out. */
static void test_a_hierarchy_may_be_very_deep(void **state) {
    (void)state;
    enum {
        DEPTH = 100000
    };
    gltf_writer gltf = gltf_begin();
    gltf_add(&gltf, "nodes", "{'mesh': %d}", gltf_add_cube(&gltf, -1));
    for (int node = 0; node < DEPTH; node++)
        gltf_add(&gltf, "nodes", "{'children': [%d]}", node);
    const int times = GLTF_FLOATS(&gltf, "SCALAR", 0, 1);
    const int places = GLTF_FLOATS(&gltf, "VEC3", 0, 0, 0, 1, 0, 0);
    add_track(&gltf, "leaf", 0, "translation", times, places);
    add_track(&gltf, "root", DEPTH, "translation", times, places);
    const test_path source = gltf_save(&gltf, "deep.glb");
    assert_same_pose(source.text, slim_whole(source.text).text, 0.5, 1e-3);
}

static void test_morphs_are_kept_while_they_fit(void **state) {
    (void)state;
    gltf_writer gltf = gltf_begin();
    const int material = gltf_add(&gltf, "materials", "{}");
    gltf_add(&gltf, "nodes", "{'mesh': %d, 'weights': [0.5]}", add_ball(&gltf, 6, material, true));
    const int times = GLTF_FLOATS(&gltf, "SCALAR", 0, 1);
    add_track(&gltf, "stretch", 0, "weights", times, GLTF_FLOATS(&gltf, "SCALAR", 0, 1));
    const test_path source = gltf_save(&gltf, "egg.glb");
    assert_same_motion(source.text, slim_to(source.text, 120).text, 1e-5);
    assert_string_equal(messages.text, "");

    opened_model *baked = open_model(slim_to(source.text, 100).text);
    assert_contains(messages.text, "lose their morph targets");
    assert_in_range(baked->layout.triangle_count, 90, 100);
    assert_int_equal(baked->data.animation_count, 0);
    assert_near(brume_box_size(baked->data.meshes[0].data.bounds).y, 3, 0.2);
    close_model(baked);
}

static void assert_moves_as_one_mesh(const char *name, double tolerance) {
    const test_path source = shared_path(name), result = slim_whole(source.text);
    assert_same_pose(source.text, result.text, 0.3, tolerance);
    opened_model *before = open_model(source.text), *after = open_model(result.text);
    assert_int_equal(after->layout.draws.count, 1);
    assert_int_equal(after->data.animation_count, before->data.animation_count);
    close_model(before);
    close_model(after);
}

static void test_the_truck_turns_its_wheels(void **state) {
    (void)state;
    skip_if_sanitized();
    assert_moves_as_one_mesh("data/gltf/CesiumMilkTruck.glb", 2e-3);
}

static void test_the_fox_moves(void **state) {
    (void)state;
    skip_if_sanitized();
    assert_moves_as_one_mesh("data/gltf/Fox.glb", 0.05);
}

int run_motion_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_copies_of_a_moving_design_share_a_mesh),
        cmocka_unit_test(test_a_model_that_moves_as_one_needs_no_skin),
        cmocka_unit_test(test_skins_of_every_kind),
        cmocka_unit_test(test_scales_of_zero),
        cmocka_unit_test(test_a_hierarchy_may_be_very_deep),
        cmocka_unit_test(test_morphs_are_kept_while_they_fit),
        cmocka_unit_test(test_the_truck_turns_its_wheels),
        cmocka_unit_test(test_the_fox_moves),
    };
    return cmocka_run_group_tests(tests, open_context, close_context);
}
