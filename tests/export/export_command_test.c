/* brume slim, as a user runs it. */
#include "cli/fixture.h"

#include "base/file.h"

#include <sys/stat.h>

static void write_file(const char *path, const char *text) {
    brume_error error;
    assert_succeeds(brume_file_write(path, (brume_bytes){text, strlen(text)}, &error), error);
}

static void test_a_folder_holds_only_the_latest_run(void **state) {
    (void)state;
    assert_int_equal(mkdir("levels", 0700), 0);
    write_file("levels/lod7.glb", "stale");
    write_file("levels/lod7 by hand.glb", "not ours");
    const program_run run = BRUME("slim", "box.obj", "-o", "levels");
    assert_done(run);
    assert_contains(run.output, "triangles");
    assert_contains(run.output, "lod0               12");
    assert_int_equal(count_files("levels/lod7*"), 1);

    json_t *table = read_json("levels/levels.json");
    const json_t *levels = json_object_get(table, "levels");
    assert_int_equal(count_files("levels/lod?.glb"), json_array_size(levels));
    struct stat status;
    assert_int_equal(stat("levels/lod0.glb", &status), 0);
    assert_true(number_in(json_array_get(levels, 0), "bytes") == status.st_size);
    json_decref(table);

    assert_done(
        ENV("BRUME_CACHE=other-cache", brume_program, "slim", "box.obj", "-o", "new/again"));
    assert_done(RUN_PROGRAM("cmp", "levels/lod0.glb", "new/again/lod0.glb"));
}

static void test_an_input_is_never_replaced(void **state) {
    (void)state;
    assert_int_equal(mkdir("kept", 0700), 0);
    assert_done(BRUME("slim", "box.obj", "--triangles", "12", "-o", "kept/lod5.glb"));
    assert_refused(BRUME("slim", "kept/lod5.glb", "-o", "kept"), 1, "lod5.glb: it is an input");
    assert_refused(BRUME("slim", "kept/lod5.glb", "--triangles", "4", "-o", "./kept/lod5.glb"), 2,
                   "it is an input");
    assert_int_equal(count_files("kept/*"), 1);
}

static void test_bad_usage(void **state) {
    (void)state;
    assert_refused(BRUME("slim", "box.obj"), 2, "-o");
    assert_refused(BRUME("slim", "box.obj", "-o", "out.glb"), 2, "--triangles");
    assert_refused(BRUME("slim", "box.obj", "--triangles", "9", "-o", "out.obj"), 2, ".glb");
    assert_refused(BRUME("slim", "box.obj", "--triangles", "0", "-o", "out.glb"), 2, "above 0");
    assert_refused(BRUME("slim", "box.obj", "--triangles", "2.5", "-o", "out.glb"), 2, "whole");
}

static void test_bad_input(void **state) {
    (void)state;
    write_file("empty.gltf", "{\"asset\": {\"version\": \"2.0\"}, \"nodes\": [{}]}");
    assert_refused(BRUME("slim", "empty.gltf", "-o", "out.levels"), 1, "empty.gltf: it has no");
    assert_refused(BRUME("slim", "absent.glb", "-o", "out.levels"), 1, "absent.glb");
    assert_refused(BRUME("slim", "smoke.vdb", "-o", "out.levels"), 1, "not that of a model");
    assert_refused(BRUME("slim", "box.obj", "-o", "box.obj/levels"), 1, "box.obj/levels");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_a_folder_holds_only_the_latest_run),
        cmocka_unit_test(test_an_input_is_never_replaced),
        cmocka_unit_test(test_bad_usage),
        cmocka_unit_test(test_bad_input),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, NULL);
}
