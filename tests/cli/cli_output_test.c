/* The files that render, demo and bench write. */
#include "cli/fixture.h"

#include "base/file.h"

#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

/* The sky is 2 nits. A black wall comes in from the left at a quarter of the view a second. */
static void write_wipe(void) {
    write_text(
        "wipe.json",
        "{'camera': {'type': 'orthographic', 'height': 1, 'position': [0.5, 1, 9],"
        "            'target': [0.5, 1, 0]},"
        " 'models': [{'file': 'box.obj', 'keyframes': [{'time': 0, 'position': [-1, 0, 0]},"
        "                                              {'time': 4, 'position': [0, 0, 0]}]}],"
        " 'sky': {'color': 2}, 'render': {'gi': 'none', 'size': '16x16'}}");
}

static double covered_share(const char *path) {
    brume_float_image image = read_linear(path);
    double share = 0;
    for (uint32_t x = 0; x < image.width; x++)
        share += (1 - pixel_at(&image, x, image.height / 2)[0] / 2) / image.width;
    free(image.rgb);
    return share;
}

static void test_sizes(void **state) {
    (void)state;
    static const struct {
        const char *size, *path;
        uint32_t width, height;
    } cases[] = {{"1x1", "dot.png", 1, 1},
                 {"1921x1081", "odd.jpg", 1921, 1081},
                 {"16384x2", "wide.png", 16384, 2}};
    write_text("grey.json", "{'sky': {'color': 0.6}, 'models': [{'file': 'box.obj'}],"
                            " 'camera': {'position': [0, 0, -1], 'target': [0, 0, -2]},"
                            " 'render': {'exposure': 0, 'tone_map': 'none', 'size': '5x5'}}");
    for (size_t index = 0; index < BRUME_COUNT(cases); index++) {
        assert_done(BRUME("render", "grey.json", "-o", cases[index].path, "--size",
                          cases[index].size, "--samples", "1", "--gi", "sky"));
        brume_image image = read_display(cases[index].path);
        assert_int_equal(image.width, cases[index].width);
        assert_int_equal(image.height, cases[index].height);
        /* 0.6 nits are half of what EV100 0 maps to white, which is 188 in sRGB. */
        assert_near(image.rgba[0], 188, 2);
        assert_near(image.rgba[4 * (size_t)image.width * image.height - 2], 188, 2);
        free(image.rgba);
    }
}

static void test_a_still_with_layers_and_stats(void **state) {
    (void)state;
    write_wipe();
    program_run run =
        BRUME("render", "wipe.json", "-o", "still.exr", "--time", "3", "--aov",
              "depth,normal,albedo,motion,id,transmittance,reactive", "--stats", "stats.json");
    assert_done(run);
    assert_string_equal(run.output, "");
    assert_near(covered_share("still.exr"), 0.75, 0.01);
    assert_true(file_holds("still.exr", "normal.X") && file_holds("still.exr", "albedo.R") &&
                file_holds("still.exr", "motion.Y") && file_holds("still.exr", "transmittance"));
    assert_true(file_holds("still.exr", "reactive"));

    json_t *stats = read_json("stats.json"), *passes;
    const char *device;
    double frame_ms;
    json_int_t triangles, gpu_bytes;
    assert_int_equal(json_unpack(stats, "{s:s, s:F, s:o, s:I, s:I}", "device", &device, "frame_ms",
                                 &frame_ms, "passes", &passes, "triangles", &triangles, "gpu_bytes",
                                 &gpu_bytes),
                     0);
    assert_true(number_in(stats, "cpu_ms") > 0);
    assert_true(*device && frame_ms > 0 && json_object_size(passes) > 0 && gpu_bytes > 0);
    assert_in_range(triangles, 2, 12);
    json_decref(stats);
}

static void test_a_sequence_for_compositing(void **state) {
    (void)state;
    write_text("plate.json",
               "{'camera': {'type': 'orthographic', 'height': 1, 'position': [0, 1, 9], 'target': "
               "[0, 1, 0]},"
               " 'models': [{'file': 'box.obj', 'matte': 'holdout', 'light_group': 'prop'}],"
               " 'lights': [{'type': 'sun', 'light_group': 'key'}],"
               " 'sky': {'color': 2, 'light_group': 'dome'},"
               " 'render': {'size': '16x16', 'quality': 'low', 'transparent': true}}");
    assert_done(BRUME("render", "plate.json", "-o", "plate_#.exr", "--frames", "0-1", "--aov",
                      "emission,light_groups", "--color-space", "acescg"));
    assert_near(covered_share("plate_1.exr"), 1, 0);
    static const char *const channels[] = {"emission.R", "light_prop.R", "light_key.G",
                                           "light_dome.B"};
    for (size_t index = 0; index < BRUME_COUNT(channels); index++)
        assert_true(file_holds("plate_1.exr", channels[index]));
}

static void test_frame_k_is_at_k_over_fps(void **state) {
    (void)state;
    write_wipe();
    assert_done(BRUME("render", "wipe.json", "-o", "wipe_####.exr", "--frames", "2-6", "--fps", "2",
                      "--samples", "4"));
    assert_int_equal(count_files("wipe_*"), 5);
    assert_near(covered_share("wipe_0002.exr"), 0.25, 0.01);
    assert_near(covered_share("wipe_0003.exr"), 0.375, 0.01);
    assert_near(covered_share("wipe_0006.exr"), 0.75, 0.01);
}

static void test_a_movie_covers_the_animation(void **state) {
    (void)state;
    write_wipe();
    assert_done(BRUME("render", "wipe.json", "-o", "wipe.mp4", "--fps", "3"));
    assert_contains(RUN_PROGRAM("ffprobe", "-v", "error", "-count_frames", "-of", "csv",
                                "-show_entries", "stream=width,r_frame_rate,nb_read_frames",
                                "wipe.mp4")
                        .output,
                    "16,3/1,12");
}

static void test_a_movie_without_a_working_encoder(void **state) {
    (void)state;
    mkdir("bin", 0700);
#define RENDER_MOVIE                                                                               \
    ENV("PATH=bin", brume_program, "render", "box.obj", "-o", "out.mp4", "--frames", "0-3", TINY)
    assert_refused(RENDER_MOVIE, 1, "ffmpeg");
    chmod(write_text("bin/ffmpeg", "#!/bin/sh\necho the disk is full >&2\nexit 1\n").text, 0700);
    assert_refused(RENDER_MOVIE, 1, "ffmpeg");
}

static void test_an_interrupted_movie_leaves_nothing(void **state) {
    (void)state;
    program_run run = program_start((const char *[]){brume_program, "render", "box.obj", "-o",
                                                     "out.mp4", "--frames", "0-99999", TINY, NULL});
    /* The check that the output can be written makes a draft too, but only for an instant. */
    int sightings = 0;
    for (int attempt = 0; sightings < 3 && attempt < 3000; attempt++) {
        sightings = count_files(BRUME_DRAFT_PREFIX "*") ? sightings + 1 : 0;
        usleep(100000);
    }
    kill(run.process, SIGINT);
    assert_int_equal(program_wait(run).status, 128 + SIGINT);
    assert_int_equal(sightings, 3);
    assert_int_equal(count_files("out.*") + count_files(BRUME_DRAFT_PREFIX "*"), 0);
}

static void test_simulate(void **state) {
    (void)state;
    write_text("fluids.json",
               "{'volumes': [{'fluid': {'resolution': 8, 'emitters': [{'radius': 1}]}},"
               "             {'fluid': {'resolution': 8, 'collides': false, 'closed': [],"
               "                        'emitters': [{'radius': 1, 'fuel': 1}]}}]}");
    assert_done(
        BRUME("simulate", "fluids.json", "--volume", "1", "--frames", "2-4", "-o", "fire_##.vdb"));
    assert_int_equal(count_files("fire_0[234].vdb"), 3);
    const program_run info = BRUME("info", "fire_04.vdb");
    assert_done(info);
    assert_contains(info.output, "flame");
    assert_refused(BRUME("simulate", "fluids.json", "-o", "out.bvol"), 2, "--frames");
    write_text("slip.json", "{'volumes': [{'fluid': {'emitters': [{'feul': 1}]}}]}");
    assert_refused(BRUME("simulate", "slip.json", "--frames", "0", "-o", "out.bvol"), 1,
                   "volumes[0].fluid.emitters[0]");
}

static void test_bench(void **state) {
    (void)state;
    mkdir("data", 0700);
    write_box("data/tower.obj", 1, 4, 1);
    write_text("rays.json",
               "{'bench': {'passes': ['none.', 'rays.trace'], 'rays': true,"
               " 'baseline': {'ray_pipeline': true},"
               " 'floors': {'rays.': {'megabytes': 6700, 'billion_operations': 1}}},"
               " 'models': [{'file': 'tower.obj'}], 'render': {'view': 'diffuse_rays'}}");
    write_text("whole.json", "{'bench': {'baseline': {'occlusion_culling': false}},"
                             " 'models': [{'file': 'tower.obj'}]}");
    /* The demo, or shadow maps of their usual size, would take a CPU driver minutes. */
    program_run run =
        BRUME("bench", "layers", "whole.json", "rays.json", "--data", "data", "--size", "48x32",
              "--frames", "0-2", "--samples", "4", "--warm-up-frames", "1", "--shadow-atlas-size",
              "512", "--gi", "sky", "--json", "results.json");
    assert_done(run);
    assert_contains(run.output, "G rays/s");
    json_t *results = read_json("results.json"), *layers = json_object_get(results, "layers"),
           *whole = json_object_get(results, "whole");
    assert_near(number_in(layers, "frames"), 3, 0);
    assert_true(number_in(layers, "score") < number_in(layers, "frame_ms"));
    assert_true(number_in(layers, "error") > 0 && number_in(layers, "error") < 0.1);
    assert_near(number_in(whole, "score"), number_in(whole, "frame_ms"), 0);
    assert_true(number_in(json_object_get(whole, "baseline"), "score") > 0);
    assert_null(json_object_get(whole, "flicker"));
    json_t *rays = json_object_get(results, "rays");
    assert_true(number_in(rays, "score") > 0);
    assert_near(number_in(json_object_get(json_object_get(rays, "floors"), "rays."), "floor_ms"), 2,
                1e-9);
    assert_contains(run.output, "\nwhole                ms ");
    json_decref(results);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_sizes),
        cmocka_unit_test(test_a_still_with_layers_and_stats),
        cmocka_unit_test(test_a_sequence_for_compositing),
        cmocka_unit_test(test_frame_k_is_at_k_over_fps),
        cmocka_unit_test(test_a_movie_covers_the_animation),
        cmocka_unit_test(test_a_movie_without_a_working_encoder),
        cmocka_unit_test(test_an_interrupted_movie_leaves_nothing),
        cmocka_unit_test(test_simulate),
        cmocka_unit_test(test_bench),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, NULL);
}
