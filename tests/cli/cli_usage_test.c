/* What the program does before it needs a device: help, mistakes, bad input, pack and info. */
#include "cli/fixture.h"

#include "support/picture_files.h"

#include <string.h>

static void test_help_and_version(void **state) {
    (void)state;
    program_run run = BRUME("--help");
    assert_done(run);
    assert_contains(run.output, "\n  bench ");
    run = BRUME("render", "--help");
    assert_done(run);
    assert_contains(run.output, "--volume-step-voxels VALUE");
    assert_string_equal(run.output, BRUME("help", "render").output);
    assert_contains(BRUME("pack", "-h").output, "--bits N");
    assert_contains(BRUME("--version").output, "brume 0.");
}

static void test_the_options_page_is_current(void **state) {
    (void)state;
    program_run run = BRUME("options");
    assert_contains(run.output, "| `samples` |");
    test_path page = write_bytes("options.md", run.output, strlen(run.output));
    if (RUN_PROGRAM("cmp", page.text, BRUME_SOURCE_FOLDER "/docs/options.md").status != 0)
        fail_msg("run: build/brume options > docs/options.md");
}

#define RENDER_BOX(...) BRUME("render", "box.obj", "-o", "out.png", __VA_ARGS__)

static void test_bad_usage(void **state) {
    (void)state;
    assert_refused(RUN_PROGRAM(brume_program), 2, "brume --help");
    assert_refused(BRUME("rendr"), 2, "did you mean \"render\"?");
    assert_refused(BRUME("render", "-o", "out.png"), 2, "an input is needed");
    assert_refused(BRUME("render", "box.obj"), 2, "-o FILE");
    assert_refused(BRUME("render", "box.obj", "-o"), 2, "-o needs a value");
    assert_refused(BRUME("render", "box.obj", "-o", "out.gif"), 2, "out.gif");
    assert_refused(BRUME("render", "box.obj", "--ouput", "out.png"), 2, "\"--output\"?");
    assert_refused(BRUME("render", "box.obj", "-o", "out.mp4"), 2, "--frames A-B");
    assert_refused(RENDER_BOX("--sampels", "4"), 2, "did you mean \"--samples\"?");
    assert_refused(RENDER_BOX("--samples", "--quiet"), 2, "--samples needs a value");
    assert_refused(RENDER_BOX("--size=16385x1"), 2, "16384");
    assert_refused(RENDER_BOX("--quality", "hihg"), 2, "did you mean \"high\"?");
    assert_refused(RENDER_BOX("--set", "seed"), 2, "KEY=VALUE");
    assert_refused(RENDER_BOX("--set", "sede=1"), 2, "did you mean \"seed\"?");
    assert_refused(RENDER_BOX("--triangle-budget", "many"), 2, "whole number");
    assert_refused(RENDER_BOX("--frames", "0-3"), 2, "name_####.png");
    assert_refused(RENDER_BOX("--frames", "3", "--time", "1"), 2, "--time is for a still");
    assert_refused(RENDER_BOX("--resume"), 2, "name_####.png");
    assert_refused(RENDER_BOX("--aov", "depth"), 2, "only an .exr");
    assert_refused(RENDER_BOX("--color-space", "acescg"), 2, "only an .exr");
    assert_refused(BRUME("demo", "box.obj", "-o", "out.png"), 2, "one input too many");
    assert_refused(BRUME("demo", "--shot", "serf", "-o", "out.png"), 2, "did you mean \"surf\"?");
    assert_refused(BRUME("demo", "--off", "-o", "out.png"), 2, "--off needs a --shot");
    assert_refused(BRUME("pack", "a.vdb", "-o", "out.vdb"), 2, ".bvol");
    assert_refused(BRUME("pack", "a.vdb", "-o", "out.bvol", "--bits", "3"), 2, "2, 4 or 8");
    assert_refused(BRUME("bench", "hotle"), 2, "did you mean \"hotel\"?");
}

static void test_lasting_commands_refuse_before_they_start(void **state) {
    (void)state;
    assert_refused(BRUME("view", "absent.obj"), 1, "absent.obj: No such file");
    assert_refused(BRUME("view", "box.obj", "-o", "out.png"), 2, "ends in .json");
    assert_refused(BRUME("view", "--port", "70000"), 2, "--port takes a number");
    assert_refused(BRUME("serve"), 2, "--store");
}

static void test_clashing_names(void **state) {
    (void)state;
    assert_refused(RENDER_BOX("./box.obj"), 2, "./box.obj: it is given twice");
    assert_refused(RENDER_BOX("--stats", "out.png"), 2, "cannot be named like the output");
    assert_refused(BRUME("render", "box.obj", "-o", "out.####.png", "--frames", "0-3", "--stats",
                         "out.0002.png"),
                   2, "cannot be named like the output");
}

static void test_an_input_is_never_overwritten(void **state) {
    (void)state;
    write_text("sky.exr", "precious");
    write_text("scene.json", "{'comment': 'precious'}");
    assert_refused(BRUME("render", "sky.exr", "-o", "./sky.exr"), 2, "would be overwritten");
    assert_refused(BRUME("render", "scene.json", "-o", "out.png", "--stats", "scene.json"), 2,
                   "would be overwritten");
    assert_true(file_holds("sky.exr", "precious") && file_holds("scene.json", "precious"));
}

static void test_a_file_that_an_input_names_is_never_overwritten(void **state) {
    (void)state;
    const brume_display_image dot = {1, 1, (const uint8_t[]){1, 2, 3, 255}};
    write_png("paint.png", &dot, false);
    write_text("painted.mtl", "newmtl paint\nmap_Kd paint.png\n");
    write_text("painted.obj", "mtllib painted.mtl\nusemtl paint\n"
                              "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n");
    write_text("dusk.exr", "#?RADIANCE\n\n-Y 1 +X 2\n\200\200\200\201\200\200\200\201");
    write_column("mist.bvol");
    write_text("names.json", "{'models': [{'file': 'painted.obj'}], 'sky': {'file': 'dusk.exr'},"
                             " 'volumes': [{'file': 'mist.bvol'}]}");
    static const char *const sources[] = {"paint.png", "dusk.exr", "mist.bvol", "painted.mtl"};
    for (size_t index = 0; index < BRUME_COUNT(sources); index++)
        assert_refused(BRUME("render", "names.json", "-o", "out.jpg", "--stats", sources[index]), 2,
                       "would be overwritten");
    assert_refused(BRUME("render", "names.json", "-o", "paint.png"), 2,
                   "paint.png: it is an input");
    assert_refused(BRUME("render", "names.json", "-o", "dusk.exr"), 2, "dusk.exr: it is an input");
    assert_true(file_holds("dusk.exr", "RADIANCE") && file_holds("painted.mtl", "newmtl"));
    brume_image paint = read_display("paint.png");
    assert_int_equal(paint.width, 1);
    free(paint.rgba);
}

static void test_bad_input(void **state) {
    (void)state;
    static const char *const files[][2] = {
        {"empty.glb", ""},
        {"cut.glb", "glTF\2"},
        {"text.vdb", "not a volume"},
        {"text.bvol", "not a volume"},
        {"cut.hdr", "#?RADIANCE\n"},
        {"option.json", "{'render': {'samples': 0}}"},
        {"cycle.gltf", "{'asset': {'version': '2.0'}, 'scenes': [{'nodes': [0]}],"
                       " 'nodes': [{'children': [1]}, {'children': [0]}]}"},
    };
    for (size_t index = 0; index < BRUME_COUNT(files); index++) {
        write_text(files[index][0], "%s", files[index][1]);
        assert_refused(BRUME("render", files[index][0], "-o", "out.png"), 1, files[index][0]);
    }
    assert_refused(BRUME("render", "gone.glb", "-o", "out.png"), 1, "gone.glb: No such file");
    assert_refused(BRUME("render", "gone_####.vdb", "-o", "out.png"), 1, "gone_####.vdb");
    assert_refused(BRUME("render", "-o", "out.png", "--", "-\033.glb"), 1, "-?.glb");
    assert_refused(BRUME("render", "box.obj", "-o", "gone/out.png"), 1, "gone/out.png");
    assert_refused(RENDER_BOX("--stats", "gone/stats.json"), 1, "gone/stats.json");
    assert_refused(BRUME("pack", "text.vdb", "-o", "out.bvol"), 1, "text.vdb");
    assert_refused(BRUME("info", "cut.glb"), 1, "cut.glb");

    write_text("earlier.png", "precious");
    assert_refused(BRUME("render", "cut.glb", "-o", "earlier.png"), 1, "cut.glb");
    assert_true(file_holds("earlier.png", "precious"));
}

static json_t *describe(const char *path) {
    program_run run = BRUME("info", path, "--json");
    assert_done(run);
    json_t *json = json_loads(run.output, 0, NULL);
    assert_non_null(json);
    return json;
}

static void test_info(void **state) {
    (void)state;
    json_t *model = describe("box.obj"), *volume = describe(write_column("column.bvol").text);
    assert_int_equal(json_integer_value(json_object_get(model, "triangles")), 12);
    const char *address = json_string_value(json_object_get(model, "address"));
    assert_non_null(address);
    assert_contains(BRUME("info", "box.obj").output, address);
    assert_int_equal(json_integer_value(json_object_get(volume, "frames")), 1);
    json_decref(model);
    json_decref(volume);
}

static void test_pack_a_sequence(void **state) {
    (void)state;
    char *pattern = brume_format("%s/fluid_data_####.vdb", shared_path("data/vdb/mantaflow").text);
    assert_done(BRUME("pack", pattern, "-o", "plume.bvol", "--fps", "30", "--bits", "2"));
    json_t *volume = describe("plume.bvol");
    assert_int_equal(json_integer_value(json_object_get(volume, "frames")), 24);
    assert_near(json_number_value(json_object_get(volume, "fps")), 30, 0);
    json_decref(volume);
    free(pattern);
}

static void test_a_benchmark_without_its_data_is_skipped(void **state) {
    (void)state;
    program_run run = BRUME("bench", "hotel", "hotel-rays", "town", "town-street", "--data", ".",
                            "--json", "skipped.json");
    assert_done(run);
    assert_contains(run.output, "town-street: skipped: it needs town.glb");
    json_t *results = read_json("skipped.json");
    assert_true(json_is_true(json_object_get(json_object_get(results, "hotel"), "skipped")));
    json_decref(results);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_help_and_version),
        cmocka_unit_test(test_the_options_page_is_current),
        cmocka_unit_test(test_bad_usage),
        cmocka_unit_test(test_lasting_commands_refuse_before_they_start),
        cmocka_unit_test(test_clashing_names),
        cmocka_unit_test(test_an_input_is_never_overwritten),
        cmocka_unit_test(test_a_file_that_an_input_names_is_never_overwritten),
        cmocka_unit_test(test_bad_input),
        cmocka_unit_test(test_info),
        cmocka_unit_test(test_pack_a_sequence),
        cmocka_unit_test(test_a_benchmark_without_its_data_is_skipped),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, NULL);
}
