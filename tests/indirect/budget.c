/* How many paths a frame traces, and which pixels get them. */
#include "rooms.h"

/* The mirror fills the left half of the picture. */
static void open_room_with_mirror(void) {
    use_method("orca");
    add_room(GREY_WALL(0.6));
    SQUARE(MIRROR(), .position = {-1.2}, .scale = {1.2, 1.2, 1});
    add_hidden_lamp(100);
}

static void check_paths(const char *what, double count) {
    assert_error(what, worse_error(0, (double)latest_stats().gi_paths, count), 0.05);
}

static void test_a_frame_keeps_to_its_budget_and_seldom_misses(void **state) {
    (void)state;
    open_room_with_mirror();
    shoot(1);
    check_paths("the least budget", FEWEST_PATHS);
    assert_error("misses", latest_stats().gi_miss_rate, 0.01);
    set_option("gi_paths_per_pixel", "0.75");
    shoot(0);
    check_paths("three pixels in four", 0.75 * CACHED_PIXELS);
    set_option("gi_paths_per_pixel", "0.0625");
    set_option("size", "384x256");
    shoot(0);
    check_paths("one pixel in 16", 384 * 256 / 16.0);
    assert_error("misses", latest_stats().gi_miss_rate, 0.01);
    use_method("path");
    shoot(0);
    assert_int_equal(latest_stats().gi_paths, SIDE * SIDE);
    assert_near(latest_stats().gi_miss_rate, 0, 0);
}

static void test_the_sky_takes_none_of_the_budget(void **state) {
    (void)state;
    use_method("orca");
    set_sky(1);
    SQUARE(MATTE(), .position = {-1});
    shoot(0);
    check_paths("half a picture", FEWEST_PATHS);
}

/* No frame is as quick as the one target, or as slow as the other. */
static void test_the_budget_follows_a_frame_time_target(void **state) {
    (void)state;
    open_room_with_mirror();
    set_option("bounces", "1");
    set_option("gi_paths_per_pixel", "0.5");
    set_option("gi_target_ms", "0.0001");
    play(6);
    check_paths("a tiny target", FEWEST_PATHS);
    set_option("gi_target_ms", "0");
    play(3);
    check_paths("no target", 0.5 * CACHED_PIXELS);
    set_option("gi_paths_per_pixel", "0.0625");
    set_option("gi_target_ms", "100000");
    play(12);
    check_paths("a huge target", 8 * 0.0625 * CACHED_PIXELS);
}

/* The share of the pixels in one half of the picture that are over `least`. */
static double share_over(brume_picture picture, size_t half, double least) {
    double count = 0;
    for (size_t i = 0; i < CACHED_PIXELS; i++)
        count += i % CACHED_SIDE / (CACHED_SIDE / 2) == half && picture.linear[4 * i] > least;
    return 2 * count / CACHED_PIXELS;
}

static void test_scores_give_a_mirror_more_paths_as_the_views_show(void **state) {
    (void)state;
    open_room_with_mirror();
    set_option("view", "gi_paths");
    brume_picture picture = shoot(0);
    assert_near(share_over(picture, 0, 0.5), 0.5 * 8 / 9, 0.02);
    assert_near(share_over(picture, 1, 0.5), 0.5 / 9, 0.01);
    assert_near((share_over(picture, 0, 0.5) + share_over(picture, 1, 0.5)) * CACHED_PIXELS / 2,
                (double)latest_stats().gi_paths, 0);
    set_option("view", "gi_scores");
    picture = shoot(0);
    assert_near(share_over(picture, 0, 0.75), 1, 0);
    assert_near(share_over(picture, 1, 0.75), 0, 0);
    set_option("gi_scores", "false");
    assert_near(share_over(shoot(0), 0, 0.75), 0, 0);
    set_option("view", "gi_paths");
    picture = shoot(0);
    assert_near(share_over(picture, 0, 0.5), 0.25, 0.01);
    assert_near(share_over(picture, 1, 0.5), 0.25, 0.01);
}

int run_budget_tests(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(test_a_frame_keeps_to_its_budget_and_seldom_misses),
        STAGE_TEST(test_the_sky_takes_none_of_the_budget),
        STAGE_TEST(test_the_budget_follows_a_frame_time_target),
        STAGE_TEST(test_scores_give_a_mirror_more_paths_as_the_views_show),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
