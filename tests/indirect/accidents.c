/* Odd scenes and sizes, in real-time frames whose indirect light has a history. */
#include "rooms.h"

static double settle_in_room(void) {
    use_method("orca");
    add_room(GREY_WALL(0.5));
    LIGHT(.position = {0, 0, 1.001});
    return mean_red(play(2));
}

static void test_the_camera_on_a_lamp_sees_what_it_does_beside_it(void **state) {
    (void)state;
    const double nits = settle_in_room();
    const int shown = shoot(0).display[0];
    LOOK(.position = {0, 0, 1.001}, .target = {0, 0, -2}, .fov = 90);
    const brume_picture picture = play(2);
    assert_near(mean_red(picture), nits, 0.05 * nits);
    assert_near(picture.display[0], shown, 12);
}

static void test_instances_that_are_scaled_to_nothing_change_no_light(void **state) {
    (void)state;
    const double nits = settle_in_room();
    INSTANCE(GREY_WALL(0.5), .literal = BRUME_FIELD_SCALE);
    BOX(GREY_WALL(0.5), .scale = {1, 0, 0});
    BOX(GREY_WALL(0.5), .position = {0, 0, -1.99}, .scale = {1, 1, 0});
    assert_near(mean_red(play(2)), nits, 0.05 * nits);
}

static void test_indirect_light_outlasts_a_resize(void **state) {
    (void)state;
    const double nits = settle_in_room();
    set_option("size", "1x1");
    assert_true(mean_red(play(2)) > 0);
    set_option("size", "131x131");
    assert_near(mean_red(play(2)), nits, 0.05 * nits);
}

int run_indirect_accident_tests(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(test_the_camera_on_a_lamp_sees_what_it_does_beside_it),
        STAGE_TEST(test_instances_that_are_scaled_to_nothing_change_no_light),
        STAGE_TEST(test_indirect_light_outlasts_a_resize),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
