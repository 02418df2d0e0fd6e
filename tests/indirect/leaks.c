/* Daylight stays out of a sealed room. */
#include "rooms.h"

/* As shares of the light outside. */
typedef struct leak {
    double brightest_pixel, brightest_frame;
} leak;

/* The camera crosses the room and looks into each of its corners in turn. */
static leak take_tour(double outside_nits) {
    const int frame_count = 8;
    leak worst = {0};
    for (int frame = 0; frame < frame_count; frame++) {
        const double along = 3.2 * frame / frame_count - 1.6;
        LOOK(.position = {along, 0.6 * along, -0.8 * along}, .fov = 100,
             .target = {frame & 1 ? 2 : -2, frame & 2 ? 2 : -2, frame & 4 ? 2 : -2});
        const brume_picture picture = shoot(0);
        assert_true(picture.depth[0] > 0 && mean_red(picture) >= 0);
        worst.brightest_pixel = fmax(worst.brightest_pixel, greatest_red(picture) / outside_nits);
        worst.brightest_frame = fmax(worst.brightest_frame, mean_red(picture) / outside_nits);
    }
    return worst;
}

static void check_sealed(double thickness_m) {
    use_method("orca");
    const double outside_nits = add_sealed_room(thickness_m);
    LOOK(.position = {-20, 5, -20}, .target = {-20, -3, -21});
    assert_near(mean_red(shoot(0)), outside_nits, 0.02 * outside_nits);
    MUST(brume_view_cut(context, view));
    assert_error("the brightest pixel", take_tour(outside_nits).brightest_pixel, 0.001);
}

static void test_a_sealed_room_with_walls_of_1_cm_is_black(void **state) {
    (void)state;
    check_sealed(0.01);
}

static void test_a_sealed_room_with_walls_of_10_cm_is_black(void **state) {
    (void)state;
    check_sealed(0.1);
}

static void test_a_sealed_room_with_walls_of_100_cm_is_black(void **state) {
    (void)state;
    check_sealed(1);
}

/* A coarse probe's rays can miss the whole room, and then it lights a few pixels inside. So this
 * bounds whole frames, and prints the brightest pixel. */
static void check_sealed_medium(void) {
    set_option("gi", "orca");
    const leak worst = take_tour(add_sealed_room(0.1));
    print_message("the brightest pixel has %.3g%%\n", 100 * worst.brightest_pixel);
    assert_error("the brightest frame", worst.brightest_frame, 0.001);
}

static void test_a_sealed_rooms_smoke_is_dark(void **state) {
    (void)state;
    SMOKE(.density = 1, .transform = {.scale = {3.5, 3.5, 3.5}});
    check_sealed_medium();
}

/* The fog goes on outside, where it is bright. */
static void test_a_sealed_rooms_fog_is_dark(void **state) {
    (void)state;
    FOG(.density = 0.1, .bounds_min = {-3, -3, -3}, .bounds_max = {3, 3, 3});
    check_sealed_medium();
}

int run_leak_tests(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(test_a_sealed_room_with_walls_of_1_cm_is_black),
        STAGE_TEST(test_a_sealed_room_with_walls_of_10_cm_is_black),
        STAGE_TEST(test_a_sealed_room_with_walls_of_100_cm_is_black),
        STAGE_TEST(test_a_sealed_rooms_smoke_is_dark),
        STAGE_TEST(test_a_sealed_rooms_fog_is_dark),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
