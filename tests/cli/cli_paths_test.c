/* What the program does about traced paths, which the other tests of it turn off. */
#include "cli/fixture.h"

/* A box on a floor under a white sky, with the default indirect light. */
static void write_yard(const char *path, const char *more) {
    write_text(path,
               "{%s 'sky': {'color': 1}, 'camera': {'position': [4, 4, 6], 'target': [0, 0, 1]},"
               " 'models': [{'file': 'box.obj'},"
               "            {'file': 'box.obj', 'scale': [20, 1, 20], 'position': [-9, -2, -9]}],"
               " 'render': {'size': '32x24', 'exposure': 0}}",
               more);
}

static void test_stats_count_paths_and_misses(void **state) {
    (void)state;
    write_yard("yard.json", "");
    assert_done(
        BRUME("render", "yard.json", "-o", "yard.png", "--samples", "1", "--stats", "stats.json"));
    json_t *stats = read_json("stats.json");
    assert_in_range(number_in(stats, "gi_paths"), 1, 32 * 24);
    assert_true(number_in(stats, "gi_miss_rate") >= 0 && number_in(stats, "gi_miss_rate") < 1);
    json_decref(stats);
}

/* One path a pixel would be noise, so each frame is a mean although --samples is not given. */
static void test_a_reference_sequence_is_made_of_stills(void **state) {
    (void)state;
    write_yard("yard.json", "");
    assert_done(BRUME("render", "yard.json", "--reference", "-o", "yard_#.exr", "--frames", "0-1"));
    assert_int_equal(count_files("yard_*"), 2);
    assert_done(BRUME("render", "yard.json", "--reference", "-o", "mean.exr", "--samples", "16"));
    brume_float_image frame = read_linear("yard_0.exr"), still = read_linear("mean.exr");
    assert_true(*pixel_at(&still, 16, 20) > 0);
    assert_memory_equal(frame.rgb, still.rgb, 3 * sizeof(float) * still.width * still.height);
    free(frame.rgb);
    free(still.rgb);
}

static void test_a_still_benchmark_reports_flicker(void **state) {
    (void)state;
    write_yard("calm.json", "'bench': {'still': true},");
    program_run run = BRUME("bench", "calm.json", "--frames", "0-1", "--samples", "2",
                            "--warm-up-frames", "4", "--json", "results.json");
    assert_done(run);
    assert_contains(run.output, "flicker");
    json_t *results = read_json("results.json");
    const double flicker = number_in(json_object_get(results, "calm"), "flicker");
    assert_true(flicker > 0 && flicker < 0.1);
    json_decref(results);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_stats_count_paths_and_misses),
        cmocka_unit_test(test_a_reference_sequence_is_made_of_stills),
        cmocka_unit_test(test_a_still_benchmark_reports_flicker),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, NULL);
}
