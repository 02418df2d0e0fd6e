/* How triangles are shared out among designs and levels. */
#include "export/fixture.h"

#include <math.h>

enum {
    SMALL_COPIES = 6
};

/* A red ball ten times the size, and small ones of another design, of which the last is blue. */
static test_path write_balls(void) {
    gltf_writer gltf = gltf_begin();
    gltf_add(&gltf, "materials", "{'pbrMetallicRoughness': {'baseColorFactor': [1, 0, 0, 1]}}");
    gltf_add(&gltf, "materials", "{'pbrMetallicRoughness': {'baseColorFactor': [0, 0, 1, 1]}}");
    gltf_add(&gltf, "nodes", "{'mesh': %d, 'scale': [10, 10, 10], 'extras': {'slim': true}}",
             add_ball(&gltf, 12, 0, false));
    const int red = add_ball(&gltf, 8, 0, false), blue = add_ball(&gltf, 8, 1, false);
    for (int copy = 1; copy <= SMALL_COPIES; copy++)
        gltf_add(&gltf, "nodes",
                 "{'mesh': %d, 'translation': [%d, 0, 0], 'extras': {'slim': true}}",
                 copy == SMALL_COPIES ? blue : red, 20 * copy);
    return gltf_save(&gltf, "balls.glb");
}

/* Solid colours are a little darker where they replace relief. */
static size_t count_near(const posed_triangles *triangles, double x, brume_vec4 color) {
    size_t count = 0;
    for (size_t index = 0; index < triangles->count; index++)
        count += fabs(triangles->items[index].center.x - x) < 15 &&
                 glms_vec4_distance(triangles->items[index].color, color) < 0.2;
    return count;
}

static const brume_vec4 RED = {{1, 0, 0, 1}}, BLUE = {{0, 0, 1, 1}};

static void test_triangles_go_where_they_remove_most_error(void **state) {
    (void)state;
    const test_path result = slim_to(write_balls().text, 500);
    const posed_triangles triangles = pose_model(result.text, 0);
    assert_in_range(triangles.count, 480, 500);
    const size_t small = count_near(&triangles, 20 * SMALL_COPIES, BLUE);
    assert_true(small >= 4 && count_near(&triangles, 0, RED) > 8 * small);
    free(triangles.items);

    json_t *json = read_glb(result.text);
    assert_int_equal(count_of(json, "meshes"), 3);
    const json_t *red = entry_of(entry_of(json, "meshes", 1), "primitives", 0);
    const json_t *blue = entry_of(entry_of(json, "meshes", 2), "primitives", 0);
    assert_true(
        json_equal(json_object_get(red, "attributes"), json_object_get(blue, "attributes")));
    assert_true(number_of(red, "indices") == number_of(blue, "indices"));
    assert_true(number_of(red, "material") != number_of(blue, "material"));
    json_decref(json);
}

static void test_the_target_is_reached_with_fewer_triangles_than_groups(void **state) {
    (void)state;
    const test_path source = write_balls();
    assert_int_equal(count_triangles(slim_to(source.text, 3).text), 3);
    assert_contains(messages.text, "4 of its 7 groups are left out");
    assert_int_equal(count_triangles(slim_to(source.text, 7).text), 7);
    assert_string_equal(messages.text, "");
}

static void test_a_group_without_area_does_not_stop_the_rest(void **state) {
    (void)state;
    gltf_writer gltf = gltf_begin();
    const int line = gltf_add(&gltf, "meshes", "{'primitives': [{'attributes': {'POSITION': %d}}]}",
                              GLTF_FLOATS(&gltf, "VEC3", 0, 0, 0, 1, 0, 0, 2, 0, 0));
    gltf_add(&gltf, "nodes", "{'mesh': %d, 'extras': {'slim': true}}", line);
    gltf_add(&gltf, "nodes", "{'mesh': %d}", gltf_add_quad(&gltf, -1));
    assert_int_equal(count_triangles(slim_to(gltf_save(&gltf, "line.glb").text, 9).text), 2);
}

static test_path level_path(const char *folder, const json_t *row) {
    char *name = brume_format("%s/%s", folder, json_string_value(json_object_get(row, "file")));
    const test_path path = scratch_path(name);
    free(name);
    return path;
}

static void test_levels_halve_and_end_in_one_material(void **state) {
    (void)state;
    const json_t *table = slim_with((brume_slim_desc){.input_path = write_balls().text,
                                                      .output_path = scratch_path("all").text});
    assert_true(number_of(json_object_get(table, "source"), "designs") == 2);
    const size_t count = count_of(table, "levels");
    assert_in_range(count, 4, 7);
    assert_true(number_of(entry_of(table, "levels", 0), "error") == 0);
    for (size_t level = 1; level < count; level++) {
        const json_t *finer = entry_of(table, "levels", level - 1);
        const json_t *row = entry_of(table, "levels", level);
        const double triangles = number_of(row, "triangles");
        assert_true(count_triangles(level_path("all", row).text) == triangles);
        assert_near(triangles / number_of(finer, "triangles"), 0.55, 0.25);
        assert_true(number_of(row, "error") >= number_of(finer, "error"));
    }
    const test_path last = level_path("all", entry_of(table, "levels", count - 1));
    json_t *json = read_glb(last.text);
    assert_int_equal(count_of(json, "materials"), 1);
    json_decref(json);
    const posed_triangles triangles = pose_model(last.text, 0);
    assert_true(count_near(&triangles, 0, RED) && count_near(&triangles, 20 * SMALL_COPIES, BLUE));
    free(triangles.items);
}

static void test_interiors_go_unless_they_are_asked_for(void **state) {
    (void)state;
    gltf_writer gltf = gltf_begin();
    const int cube = gltf_add_cube(&gltf, -1);
    gltf_add(&gltf, "nodes", "{'mesh': %d, 'translation': [6000000.25, 0, 0]}", cube);
    gltf_add(&gltf, "nodes",
             "{'mesh': %d, 'translation': [6000000.25, 0, 0], 'scale': [0.3, 0.3, 0.3]}", cube);
    const test_path source = gltf_save(&gltf, "nested.glb");
    assert_int_equal(count_triangles(slim_to(source.text, 100).text), 12);
    assert_same_pose(source.text, slim_whole(source.text).text, 0, 1e-3);
}

static void test_compression_loses_nothing(void **state) {
    (void)state;
    const test_path source = write_balls(), packed = scratch_path("packed.glb");
    slim_with((brume_slim_desc){.input_path = source.text,
                                .output_path = packed.text,
                                .triangle_count = 500,
                                .compress = true});
    assert_same_pose(slim_to(source.text, 500).text, packed.text, 0, 1e-9);
    json_t *json = read_glb(packed.text);
    assert_string_equal(json_string_value(entry_of(json, "extensionsRequired", 0)),
                        "EXT_meshopt_compression");
    assert_true(number_of(entry_of(json, "buffers", 0), "byteLength") <
                number_of(entry_of(json, "buffers", 1), "byteLength"));
    json_decref(json);
}

int run_level_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_triangles_go_where_they_remove_most_error),
        cmocka_unit_test(test_the_target_is_reached_with_fewer_triangles_than_groups),
        cmocka_unit_test(test_a_group_without_area_does_not_stop_the_rest),
        cmocka_unit_test(test_levels_halve_and_end_in_one_material),
        cmocka_unit_test(test_interiors_go_unless_they_are_asked_for),
        cmocka_unit_test(test_compression_loses_nothing),
    };
    return cmocka_run_group_tests(tests, open_context, close_context);
}
