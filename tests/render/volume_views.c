/* The debug views of volumes. */
#include "stage.h"

/* The lone block lies from 9.5 to 10.5 m from the camera. On the right, another overlaps its far
 * half. Their boxes reach a few voxels further. */
static brume_picture show_blocks(const char *name) {
    SMOKE(.density = 2, .transform = {.position = {0, 0.5}, .scale = {3, 0.7, 1}});
    SMOKE(.density = 2, .transform = {.position = {0.9, 0.5, -0.5}, .scale = {0.7, 0.7, 1}});
    set_option("view", name);
    return shoot(1);
}

static const float *color_at(brume_picture picture, double x, double y) {
    return &picture.linear[4 * pixel_at(x, y)];
}

/* From 0 for black to 1 for white. */
static double heat_at(brume_picture picture, double x, double y) {
    const float *color = color_at(picture, x, y);
    return (color[0] + color[1] + color[2]) / 3;
}

static void test_the_steps_view_counts_samples(void **state) {
    (void)state;
    const brume_picture picture = show_blocks("volume_steps");
    assert_near(256 * heat_at(picture, -0.7, 0.5), 18, 3);
    assert_near(heat_at(picture, -0.7, -0.7), 0, 0);
    set_option("volume_step_voxels", "0.25");
    assert_near(256 * heat_at(shoot(1), -0.7, 0.5), 68, 8);
}

static void test_the_segments_view_counts_sets_of_volumes(void **state) {
    (void)state;
    const brume_picture picture = show_blocks("volume_segments");
    assert_near(12 * heat_at(picture, -0.7, -0.7), 0, 0);
    assert_near(12 * heat_at(picture, -0.7, 0.5), 1, 0.01);
    assert_near(12 * heat_at(picture, 0.8, 0.5), 3, 0.01);
}

static void test_the_entry_and_exit_views_darken_with_depth(void **state) {
    (void)state;
    const brume_picture entry = show_blocks("volume_entry");
    const double per_m = (1 - heat_at(entry, -0.7, 0.5)) / 9.4;
    assert_near((1 - heat_at(entry, 0.8, 0.5)) / per_m, 9.4, 0.05);
    assert_near(heat_at(entry, -0.7, -0.7), 0, 0);
    set_option("view", "volume_exit");
    const brume_picture exit = shoot(1);
    assert_near((1 - heat_at(exit, -0.7, 0.5)) / per_m, 10.6, 0.2);
    assert_near((1 - heat_at(exit, 0.8, 0.5)) / per_m, 11.1, 0.2);
}

/* Rates change only where a stratum starts. */
static void test_the_rate_view_splits_what_smoke_stops(void **state) {
    (void)state;
    set_option("volume_half_rate_below", "0.8");
    set_option("volume_quarter_rate_below", "0.5");
    const float *shares = color_at(show_blocks("volume_rate"), -0.7, 0.5);
    assert_near(1 - shares[0], 0.75, 0.05);
    assert_near(1 - shares[0] - shares[1], 0.45, 0.05);
    assert_near(1 - shares[0] - shares[1] - shares[2], exp(-2), 0.01);
}

static void test_the_shadows_view_shows_each_light_s_map(void **state) {
    (void)state;
    assert_near(mean_red(show_blocks("volume_shadows")), 0, 0);
    SUN(1, 0, 0, -1);
    const brume_picture picture = shoot(1);
    size_t clear = 0, shaded = 0;
    for (size_t i = 0; i < SIDE * SIDE; i++) {
        const float green = picture.linear[4 * i + 1];
        clear += green > 0.99;
        shaded += fabs(green - (0.05 + 0.95 * exp(-2))) < 0.02;
    }
    assert_true(clear > 0 && shaded > clear / 2);
}

static void test_the_occlusion_view_darkens_buried_smoke(void **state) {
    (void)state;
    SMOKE(.density = 2, .transform = {.position = {-0.5, -0.5}, .scale = {0.2, 0.2, 1}});
    const brume_picture picture = show_blocks("volume_occlusion");
    const double thin = red_at(picture, -0.5, -0.5) / (1 - exp(-2)),
                 thick = red_at(picture, -0.5, 0.5) / (1 - exp(-2));
    assert_true(0.1 < thick && thick < 0.9 * thin && thin < 1);
    assert_near(red_at(picture, 0.5, -0.7), 0, 0);
}

static void test_the_reactive_view_shows_the_mask(void **state) {
    (void)state;
    const brume_id volume = SMOKE(.density = 2);
    set_option("view", "reactive");
    assert_near(heat_at(shoot(0), 0, 0), 0, 0);
    MUST(brume_object_move(context, volume, &AT(.position = {0.2})));
    const brume_picture picture = shoot(0);
    assert_true(picture.reactive[MIDDLE] > 0.3);
    assert_near(heat_at(picture, 0.01, -0.01), picture.reactive[MIDDLE], 0.01);
}

static void test_every_volume_view_works_without_volumes(void **state) {
    (void)state;
    static const char *const names[] = {"volume_steps",     "volume_segments", "volume_entry",
                                        "volume_exit",      "volume_rate",     "volume_shadows",
                                        "volume_occlusion", "reactive"};
    for (size_t i = 0; i < BRUME_COUNT(names); i++) {
        set_option("view", names[i]);
        assert_near(mean_red(shoot(1)), 0, 0);
    }
}

int run_volume_view_tests(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(test_the_steps_view_counts_samples),
        STAGE_TEST(test_the_segments_view_counts_sets_of_volumes),
        STAGE_TEST(test_the_entry_and_exit_views_darken_with_depth),
        STAGE_TEST(test_the_rate_view_splits_what_smoke_stops),
        STAGE_TEST(test_the_shadows_view_shows_each_light_s_map),
        STAGE_TEST(test_the_occlusion_view_darkens_buried_smoke),
        STAGE_TEST(test_the_reactive_view_shows_the_mask),
        STAGE_TEST(test_every_volume_view_works_without_volumes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
