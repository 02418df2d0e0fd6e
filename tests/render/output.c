/* Accumulation, anti-aliasing, exposure and the display. */
#include "stage.h"

#include <string.h>

static void test_a_pixel_is_the_mean_over_its_area(void **state) {
    (void)state;
    SQUARE(MATERIAL(.unlit = true), .position = {-1 + 0.5 / SIDE, 1 + 1.5 / SIDE});
    const brume_picture picture = shoot(64);
    assert_near(red_at(picture, 0.01, 0.5), 0.25, 0.02);
    assert_near(red_at(picture, -0.5, 0.01), 0.25, 0.02);
    assert_near(picture.linear[4 * pixel_at(0.01, 0.5) + 3], 0.25, 0.02);
    assert_int_equal(picture.id[pixel_at(0.01, 0.5)], 0);
}

static void test_real_time_edges_smooth_out_and_leave_no_trail(void **state) {
    (void)state;
    set_sky(1);
    const brume_id square = SQUARE(MATTE(), .position = {-1 + 1.0 / SIDE}, .scale = {1, 2, 1});
    for (int frame = 0; frame < 47; frame++)
        shoot(0);
    assert_near(red_at(shoot(0), 0.01, 0), 0.5, 0.1);
    MUST(brume_object_move(context, square, &AT(.position = {-1.5}, .scale = {1, 2, 1})));
    assert_near(red_at(shoot(0), -0.25, 0), 1, 0.01);
}

static brume_id add_lit_corner(double scale) {
    test_shape cube = {0};
    add_cube(&cube, 2);
    add_shape(&cube, MATERIAL(.color = {0.7, 0.4, 0.2}),
              AT(.rotation = {30, 30}, .scale = {0.4, 0.4, 0.4}));
    SQUARE(MATTE(), .position = {0, 0, -1});
    return LIGHT(.position = {1, 1, 2}, .intensity = 20 * scale, .radius_m = 0.3);
}

static brume_picture shoot_third_frame(void) {
    MUST(brume_view_cut(context, view));
    shoot(0);
    shoot(0);
    return shoot(0);
}

static void set_lamp(brume_id lamp, double scale) {
    MUST(brume_light_update(
        context, (brume_light){lamp},
        SIZED(light_desc, .position = {1, 1, 2}, .intensity = 20 * scale, .radius_m = 0.3)));
}

static void test_scaling_the_lights_only_scales_the_picture(void **state) {
    (void)state;
    const brume_id lamp = add_lit_corner(1);
    brume_picture picture = shoot_third_frame();
    float *expected = copy_linear(picture);
    const double mean = mean_red(picture);
    uint8_t display[4 * SIDE * SIDE];
    memcpy(display, picture.display, sizeof display);
    for (int exponent = -6; exponent <= 6; exponent += 12) {
        const double scale = pow(10, exponent);
        set_lamp(lamp, scale);
        assert_near(mean_red(shoot(0)) / scale, mean, (exponent < 0 ? 0.5 : 0.95) * mean);
        picture = shoot_third_frame();
        assert_near(difference(picture, scale, expected), 0, 2e-3);
        for (size_t i = 0; i < sizeof display; i++)
            assert_near(picture.display[i], display[i], 1);
    }
    free(expected);
}

static void test_the_seed_decides_the_noise_and_barriers_change_nothing(void **state) {
    (void)state;
    add_lit_corner(1);
    float *expected = copy_linear(shoot_third_frame());
    set_option("serialize_passes", "true");
    assert_near(difference(shoot_third_frame(), 1, expected), 0, 0);
    set_option("seed", "7");
    assert_true(difference(shoot_third_frame(), 1, expected) > 1e-4);
    free(expected);
}

static void test_a_fixed_exposure_follows_its_definition(void **state) {
    (void)state;
    set_sky(1.2 * 1024 * 0.25);
    set_option("exposure", "10");
    set_option("exposure_stops", "1");
    set_option("tone_map", "none");
    assert_near(shoot(1).display[0], 188, 1);
    set_option("tone_map", "neutral");
    assert_near(shoot(1).display[0], 181, 1);
}

static void test_the_exposure_adapts_over_time(void **state) {
    (void)state;
    set_option("tone_map", "none");
    set_option("temporal_antialiasing", "false");
    set_sky(100);
    const int settled = shoot(0).display[0];
    set_sky(400);
    MUST(brume_scene_set_time(context, 0.5 * log(2)));
    /* Half of the two stops are left, and sRGB is close to a power of 2.2. */
    assert_near(shoot(0).display[0], settled * pow(2, 1 / 2.2), 3);
    MUST(brume_scene_set_time(context, 100));
    assert_near(shoot(0).display[0], settled, 1);
}

static void test_a_lamp_on_the_camera_or_a_surface_gives_finite_pixels(void **state) {
    (void)state;
    SQUARE(MATERIAL(.roughness = 0.01), .position = {0});
    const brume_dvec3 center = pixel_center(MIDDLE);
    LIGHT(.position = {0, 0, 10});
    LIGHT(.position = {center.x, center.y, 0});
    for (uint32_t samples = 2; samples-- > 0;) {
        const brume_picture picture = shoot(samples);
        assert_true(isfinite(mean_red(picture)));
        assert_in_range(picture.display[0], 20, 254);
    }
}

static void test_each_debug_view_shows_something_else(void **state) {
    (void)state;
    static const char *const views[] = {"picture",       "albedo",       "normal",      "depth",
                                        "motion",        "instances",    "clusters",    "triangles",
                                        "transmittance", "volume_steps", "diffuse_rays"};
    double means[BRUME_COUNT(views)];
    add_lit_corner(1);
    for (size_t i = 0; i < BRUME_COUNT(views); i++) {
        set_option("view", views[i]);
        means[i] = mean_red(shoot(1));
        for (size_t other = 0; other < i; other++)
            assert_true(fabs(means[i] - means[other]) > 1e-5);
    }
}

int run_output_tests(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(test_a_pixel_is_the_mean_over_its_area),
        STAGE_TEST(test_real_time_edges_smooth_out_and_leave_no_trail),
        STAGE_TEST(test_scaling_the_lights_only_scales_the_picture),
        STAGE_TEST(test_the_seed_decides_the_noise_and_barriers_change_nothing),
        STAGE_TEST(test_a_fixed_exposure_follows_its_definition),
        STAGE_TEST(test_the_exposure_adapts_over_time),
        STAGE_TEST(test_a_lamp_on_the_camera_or_a_surface_gives_finite_pixels),
        STAGE_TEST(test_each_debug_view_shows_something_else),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
