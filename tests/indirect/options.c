/* Each option of the cache does what it says, and keeps the light. */
#include "rooms.h"

enum {
    FRAME_COUNT = 3
};

/* A glossy floor and a glossy block, in light that has bounced at least once. */
static void open_room(void) {
    const brume_material gloss =
        MATERIAL(.metallic = 1, .roughness = 0.2, .color = {0.8, 0.8, 0.8});
    add_room(GREY_WALL(0.6));
    SQUARE(gloss, .position = {0, -1, -1}, .rotation = {-90}, .scale = {2, 1, 1});
    BOX(gloss, .position = {0.7, -0.5, -1}, .rotation = {0, 30}, .scale = {0.4, 0.5, 0.4});
    add_hidden_lamp(100);
    set_option("temporal_antialiasing", "false");
    use_method("orca");
}

static double reference_nits(void) {
    use_method("reference");
    const double nits = mean_red(shoot_anew(32));
    use_method("orca");
    return nits;
}

static brume_picture play_anew(int frame_count) {
    MUST(brume_view_cut(context, view));
    return play(frame_count);
}

static void test_each_option_changes_the_noise_and_keeps_the_light(void **state) {
    (void)state;
    static const struct {
        const char *name, *value, *usual;
    } options[] = {
        {"gi_scores", "false", "true"},    {"gi_voxel_growth", "4", "2"},
        {"gi_voxel_growth", "8", "2"},     {"gi_length_key", "true", "false"},
        {"gi_history_weight", "0.7", "0"}, {"gi_variance_scores", "true", "false"},
        {"gi_skipped_rays", "0.5", "0"},   {"denoise", "false", "true"},
        {"gi_rays", "5000", "520000"},
    };
    open_room();
    const double nits = reference_nits();
    brume_picture picture = play_anew(FRAME_COUNT);
    assert_error("the defaults", worse_error(0, mean_red(picture), nits), 0.04);
    float *usual = copy_linear(picture);
    for (size_t i = 0; i < BRUME_COUNT(options); i++) {
        set_option(options[i].name, options[i].value);
        picture = play_anew(FRAME_COUNT);
        assert_error(options[i].name, worse_error(0, mean_red(picture), nits), 0.04);
        assert_true(difference(picture, 1, usual) > 0.002);
        assert_near((double)latest_stats().gi_paths, FEWEST_PATHS, 0.05 * FEWEST_PATHS);
        set_option(options[i].name, options[i].usual);
    }
    free(usual);
}

static void test_options_that_use_the_last_frame_leave_a_first_frame_alone(void **state) {
    (void)state;
    open_room();
    float *usual = copy_linear(play_anew(1));
    set_option("gi_history_weight", "1");
    set_option("gi_variance_scores", "true");
    assert_near(difference(play_anew(1), 1, usual), 0, 1e-4);
    free(usual);
}

static void test_no_ray_is_skipped_without_the_denoiser(void **state) {
    (void)state;
    open_room();
    set_option("denoise", "false");
    float *usual = copy_linear(play_anew(1));
    set_option("gi_skipped_rays", "0.75");
    assert_near(difference(play_anew(1), 1, usual), 0, 0);
    free(usual);
}

static size_t count_magenta(brume_picture picture) {
    size_t count = 0;
    for (const float *pixel = picture.linear; pixel < picture.linear + 4 * CACHED_PIXELS;
         pixel += 4)
        count += pixel[0] == 1 && pixel[1] == 0 && pixel[2] == 1;
    return count;
}

/* Keys of many kinds leave some rays with no hit to share. */
static void open_room_of_misses(void) {
    open_room();
    set_option("gi_length_key", "true");
}

static void test_misses_show_in_their_view_and_can_get_paths(void **state) {
    (void)state;
    open_room_of_misses();
    set_option("view", "gi_misses");
    const size_t miss_count = count_magenta(play_anew(1));
    const brume_stats stats = latest_stats();
    print_message("%zu misses\n", miss_count);
    assert_true(miss_count >= 5);
    assert_near(stats.gi_miss_rate * (double)(CACHED_PIXELS - stats.gi_paths), (double)miss_count,
                0.02 * (double)miss_count);
    set_option("gi_miss_paths", "true");
    assert_int_equal(count_magenta(play_anew(1)), miss_count);
    assert_int_equal(latest_stats().gi_paths, stats.gi_paths + miss_count);
    set_option("view", "picture");
    const double nits = reference_nits();
    assert_error("gi_miss_paths", worse_error(0, mean_red(play_anew(FRAME_COUNT)), nits), 0.04);
    set_option("gi_length_key", "false");
    play_anew(1);
    assert_true(latest_stats().gi_miss_rate < stats.gi_miss_rate);
}

static void test_the_last_frames_paths_answer_more_rays(void **state) {
    (void)state;
    open_room_of_misses();
    play_anew(2);
    const double usual_rate = latest_stats().gi_miss_rate;
    set_option("gi_history_weight", "1");
    play_anew(2);
    assert_true(latest_stats().gi_miss_rate < 0.8 * usual_rate);
}

/* The view's colours add up to three times the share of the ladder that was climbed. */
static void test_the_levels_view_shows_a_shorter_ladder_of_faster_growth(void **state) {
    (void)state;
    static const char *const growths[] = {"2", "4", "8"};
    static const double level_counts[] = {16, 8, 6};
    open_room();
    set_option("view", "gi_levels");
    for (size_t i = 0; i < BRUME_COUNT(growths); i++) {
        set_option("gi_voxel_growth", growths[i]);
        const brume_picture picture = play_anew(1);
        uint32_t seen_levels = 0;
        for (size_t pixel = 0; pixel < CACHED_PIXELS; pixel++) {
            const float *color = &picture.linear[4 * pixel];
            const double level = (color[0] + color[1] + color[2]) / 3 * level_counts[i];
            if (color[0] == color[2])
                continue;
            assert_near(level, round(level), 0.02);
            seen_levels |= 1U << lround(level);
        }
        assert_int_equal(seen_levels & 6, 6);
    }
}

/* The lamp shows every hit as far brighter than the low limit, so each gives just that. */
static void test_the_clamp_limits_what_a_hit_reflects(void **state) {
    (void)state;
    const double albedo = 0.5, white_nits = 1.2 * exp2(7);
    add_room(GREY_WALL(albedo));
    LIGHT(.intensity = 2000, .range_m = 100);
    set_option("exposure", "7");
    set_option("size", "128x128");
    const double direct = mean_red(shoot_anew(1));
    use_method("orca");
    const double usual = mean_red(shoot_anew(1));
    set_option("gi_clamp", "1000");
    assert_near(mean_red(shoot_anew(1)), usual, 1e-4 * usual);
    set_option("gi_clamp", "0.05");
    assert_error("the clamped light",
                 worse_error(0, mean_red(shoot_anew(1)) - direct, albedo * 0.05 * white_nits),
                 0.01);
}

/* With three bounces, paths alone would find 83% of the light. */
static void test_tails_in_the_probes_have_no_limit_and_share_the_budget(void **state) {
    (void)state;
    use_method("orca");
    add_room(WALL(.color = {0.7, 0.7, 0.7}, .emission_nits = {3, 3, 3}));
    set_option("bounces", "3");
    set_option("probe_spacing", "1.2");
    set_option("probe_rays", "4096");
    set_option("gi_paths_per_pixel", "0.5");
    set_option("gi_probe_tails", "true");
    assert_error("gi_probe_tails", worse_error(0, mean_red(play(16)), 3 / (1 - 0.7)), 0.04);
    assert_error("its paths", worse_error(0, (double)latest_stats().gi_paths, 0.5 * CACHED_PIXELS),
                 0.05);
}

/* Only indirect light reaches what the camera sees, and the box has edges that it must not cross.
 */
static void test_light_for_a_quarter_of_the_pixels_is_that_of_all(void **state) {
    (void)state;
    use_method("orca");
    add_room(GREY_WALL(0.6));
    BOX(GREY_WALL(0.6), .position = {0.3, -0.3, -1.2}, .rotation = {20, 30, 0},
        .scale = {0.3, 0.3, 0.3});
    add_hidden_lamp(100);
    const brume_picture whole = shoot_settled(12);
    const double nits = mean_red(whole);
    float *expected = copy_linear(whole);
    set_option("full_rate_rows", "0");
    const brume_picture picture = shoot_settled(12);
    assert_true(difference(picture, 1, expected) > 0);
    assert_error("the mean at half the size", worse_error(0, mean_red(picture), nits), 0.02);
    assert_error("its pixels", difference(picture, 1, expected), 0.05);
    free(expected);
}

int run_option_tests(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(test_each_option_changes_the_noise_and_keeps_the_light),
        STAGE_TEST(test_options_that_use_the_last_frame_leave_a_first_frame_alone),
        STAGE_TEST(test_no_ray_is_skipped_without_the_denoiser),
        STAGE_TEST(test_misses_show_in_their_view_and_can_get_paths),
        STAGE_TEST(test_the_last_frames_paths_answer_more_rays),
        STAGE_TEST(test_the_levels_view_shows_a_shorter_ladder_of_faster_growth),
        STAGE_TEST(test_the_clamp_limits_what_a_hit_reflects),
        STAGE_TEST(test_light_for_a_quarter_of_the_pixels_is_that_of_all),
        STAGE_TEST(test_tails_in_the_probes_have_no_limit_and_share_the_budget),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
