/* The parts of the viewer that need no device. */
#include "support/support.h"
#include "viewer/editor/dropped.h"
#include "viewer/editor/history.h"
#include "viewer/editor/printing.h"
#include "viewer/stage/orbit.h"
#include "viewer/stage/pace.h"
#include "viewer/tree.h"

#include <math.h>

#define JSON(...) json_loads(#__VA_ARGS__, JSON_DECODE_ANY | JSON_DECODE_INT_AS_REAL, NULL)

/* Releases both. */
static void assert_json(json_t *value, json_t *expected) {
    assert_true(json_equal(value, expected));
    json_decref(value);
    json_decref(expected);
}

static void a_saved_scene_reads_as_it_was_written(void **state) {
    (void)state;
    const char *text =
        "{\n"
        "  \"sky\": {\"comment\": \"é \\\"\\n\", \"color\": [0.1, 0.30000000000000004, 1e-07]},\n"
        "  \"models\": [\n"
        "    {\"file\": \"a rather long name for a model.glb\", \"position\": [6378137.25, -2, "
        "0]},\n"
        "    {\"loop\": false, \"file\": \"b.glb\", \"name\": null, \"keyframes\": []}\n"
        "  ]\n"
        "}\n";
    json_t *scene = json_loads(text, JSON_DECODE_INT_AS_REAL, NULL);
    brume_writer printed = viewer_print_scene(scene);
    brume_write_bytes(&printed, "", 1);
    assert_string_equal(printed.items, text);
    free(printed.items);
    json_decref(scene);
}

static json_t *edited(json_t *tree, json_t *path, json_t *value) {
    json_t *result = viewer_tree_with(tree, path, value);
    json_decref(path);
    return result;
}

static void an_edit_leaves_the_earlier_tree_alone(void **state) {
    (void)state;
    json_t *tree = json_pack("{s[{sf}] s{}}", "lights", "angle", 1.0, "fog");
    json_t *before = json_deep_copy(tree);
    assert_json(edited(tree, JSON([ "lights", 0, "angle" ]), NULL),
                JSON({"lights" : [ {} ], "fog" : {}}));
    json_t *deeper = edited(tree, JSON([ "fog", "bounds", "min" ]), json_real(2));
    assert_json(json_incref(json_object_get(deeper, "fog")), JSON({"bounds" : {"min" : 2}}));
    assert_null(edited(tree, JSON([ "lights", 2, "angle" ]), json_real(2)));
    assert_null(edited(tree, JSON([ "lights", "angle" ]), json_real(2)));
    assert_null(edited(tree, JSON([]), json_real(2)));
    json_t *two_fogs = viewer_tree_with_entry(tree, "fog", 1, json_object());
    assert_int_equal(viewer_entry_count(two_fogs, "fog"), 2);
    assert_json(tree, before);
    json_decref(two_fogs);
    json_decref(deeper);
}

static void a_gesture_is_one_step_of_the_history(void **state) {
    (void)state;
    viewer_history history = viewer_history_create();
    viewer_history_record(&history, json_null(), "pull");
    viewer_history_record(&history, json_false(), "pull");
    assert_ptr_equal(viewer_history_base(&history, json_true(), "pull"), json_null());
    assert_ptr_equal(viewer_history_base(&history, json_true(), "another"), json_true());
    viewer_history_step(&history, VIEWER_BACK, json_true());
    assert_null(viewer_history_peek(&history, VIEWER_BACK));
    assert_ptr_equal(viewer_history_peek(&history, VIEWER_FORWARD), json_true());
    viewer_history_record(&history, json_null(), "pull");
    assert_null(viewer_history_peek(&history, VIEWER_FORWARD));
    viewer_history_free(&history);
}

static json_t *sifted(json_t *paths) {
    json_t *result = viewer_sift_dropped(paths);
    json_decref(paths);
    return result;
}

static void dropped_files_are_sifted(void **state) {
    (void)state;
    assert_json(sifted(JSON([ "v2/a_9.vdb", "b7.vdb", "v2/a_10.vdb", "c.gltf", "c.bin", "c.png" ])),
                JSON([ "v2/a_####.vdb", "b7.vdb", "c.gltf" ]));
    assert_json(sifted(JSON([ "c.gltf", "d.json" ])), JSON(["d.json"]));
    assert_json(sifted(JSON(["c.bin"])), JSON(["c.bin"]));
}

static void the_pace_settles_under_the_frame_time(void **state) {
    (void)state;
    const double full_count = 1920 * 1080, fixed_ms = 5, full_costs_ms[] = {400, 30, 8};
    viewer_pace pace = {.target_ms = 20, .pixel_count = INFINITY};
    double scale = 0;
    for (size_t index = 0; index < BRUME_COUNT(full_costs_ms); index++) {
        double frame_ms = 0;
        for (int round = 0; round < 8; round++) {
            scale = viewer_pace_scale(&pace, 1920, 1080);
            frame_ms = fixed_ms + full_costs_ms[index] * scale * scale;
            viewer_pace_learn(&pace, full_count * scale * scale, frame_ms);
        }
        assert_near(frame_ms, 17.5, 4.5);
        assert_near(viewer_pace_scale(&pace, 1920, 1080), scale, 0);
    }
    assert_near(scale, 1, 0);
}

static void an_orbit_keeps_its_target_in_sight_and_stays_upright(void **state) {
    (void)state;
    viewer_orbit orbit = {.position = {{1, 2, 8}}, .target = {{1, 2, 3}}, .up = {{0, 1, 0}}};
    viewer_orbit_circle(&orbit, BRUME_PI / 2, 0);
    assert_near(orbit.position.x, -4, 1e-12);
    viewer_orbit_circle(&orbit, 0, 10);
    assert_near(orbit.position.y, 7, 1e-3);
    assert_true(orbit.position.x < 1);
    for (int is_orthographic = 0; is_orthographic < 2; is_orthographic++) {
        const viewer_sight sight = {.world_from_camera = viewer_orbit_pose(&orbit),
                                    .is_orthographic = is_orthographic,
                                    .focal = {0.6, 1.2},
                                    .center = {0.4, 0.5}};
        assert_near(viewer_sight_project(&sight, orbit.target).x, 0.4, 1e-12);
        const viewer_ray ray = viewer_sight_ray(&sight, (viewer_place){0.9, 0.2});
        assert_near(viewer_sight_project(&sight, viewer_ray_point(ray, 3)).y, 0.2, 1e-12);
        assert_near(viewer_sight_depth_m(&sight, viewer_ray_point(ray, 3)), 3, 1e-12);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_saved_scene_reads_as_it_was_written),
        cmocka_unit_test(an_edit_leaves_the_earlier_tree_alone),
        cmocka_unit_test(a_gesture_is_one_step_of_the_history),
        cmocka_unit_test(dropped_files_are_sifted),
        cmocka_unit_test(the_pace_settles_under_the_frame_time),
        cmocka_unit_test(an_orbit_keeps_its_target_in_sight_and_stays_upright),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
