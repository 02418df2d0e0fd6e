/* Depth of field and motion blur. */
#include "stage.h"

enum {
    WIDE = 96,
    FOCAL_PX = 100,
    SPOT_PX = 2
};

static const double focus_m = 2, spot_nits = 100, frame_seconds = 0.1;

static void use_aperture(double aperture_m) {
    LOOK(.projection = BRUME_PROJECTION_INTRINSICS, .fx = FOCAL_PX, .target = {0, 0, -focus_m},
         .aperture_m = aperture_m);
}

static int begin_with_pinhole(void **state) {
    begin_stage(state);
    set_option("size", "96x96");
    use_aperture(0);
    return 0;
}

#define BLUR_TEST(name) cmocka_unit_test_setup_teardown(name, begin_with_pinhole, end_stage)

static double confusion_radius_px(double aperture_m, double depth_m) {
    return FOCAL_PX * aperture_m / 2 * fabs(1 / focus_m - 1 / depth_m);
}

/* Its middle is given in pixels to the right of the picture's and above it. */
static brume_transform card_at(double x_px, double y_px, double side_px, double depth_m) {
    const double m_per_px = depth_m / FOCAL_PX, half_m = side_px / 2 * m_per_px;
    return AT(.position = {x_px * m_per_px, y_px * m_per_px, -depth_m},
              .scale = {half_m, half_m, 1});
}

static brume_id add_card(double nits, brume_transform place) {
    const brume_material glow = MATERIAL(.literal = BRUME_FIELD_COLOR | BRUME_FIELD_SPECULAR,
                                         .emission_nits = {nits, nits, nits});
    return add_part(square_part(glow), place);
}

/* It fills the left half of the picture. */
static brume_id add_left_half(double nits, double depth_m) {
    return add_card(nits, card_at(-WIDE, 0, 2 * WIDE, depth_m));
}

static double red_in_row(brume_picture picture, size_t x) {
    return picture.linear[4 * (WIDE * WIDE / 2 + x)];
}

static double from_middle_px(size_t index) {
    return (double)index + 0.5 - WIDE / 2.0;
}

static double light_error(brume_picture picture) {
    return worse_error(0, mean_red(picture) * WIDE * WIDE, spot_nits * SPOT_PX * SPOT_PX);
}

/* Of the spot's light along a unit vector, less that of the spot's own pixels. */
static double added_variance(brume_picture picture, double x, double y) {
    double sum = 0;
    for (size_t i = 0; i < WIDE * WIDE; i++)
        sum += picture.linear[4 * i] *
               pow(x * from_middle_px(i % WIDE) - y * from_middle_px(i / WIDE), 2);
    return sum / (mean_red(picture) * WIDE * WIDE) - (SPOT_PX * SPOT_PX - 1) / 12.0;
}

static double disc_radius_px(brume_picture picture) {
    return sqrt(2 * (added_variance(picture, 1, 0) + added_variance(picture, 0, 1)));
}

static void test_a_point_spreads_over_the_circle_of_confusion(void **state) {
    (void)state;
    static const double depths_m[] = {1, 1.6, 1.75, 2.3, 2.6, 4, 100}, aperture_m = 0.7;
    use_aperture(aperture_m);
    for (size_t i = 0; i < BRUME_COUNT(depths_m); i++) {
        const brume_id spot = add_card(spot_nits, card_at(0, 0, SPOT_PX, depths_m[i]));
        const brume_picture picture = shoot(1);
        const double radius_px = confusion_radius_px(aperture_m, depths_m[i]);
        assert_near(disc_radius_px(picture), radius_px, 0.4);
        /* Up to there, a disc is drawn partly on pixels and partly on cells. */
        assert_error("a disc's light", light_error(picture), radius_px < 3 ? 0.1 : 0.025);
        destroy(spot);
    }
}

static void test_a_disc_is_round_and_even_in_every_kind_of_frame(void **state) {
    (void)state;
    static const struct {
        uint32_t samples;
        const char *reference;
    } kinds[] = {{0, "false"}, {4, "false"}, {1, "true"}};
    const double radius_px = confusion_radius_px(1, 8);
    const double even_nits = spot_nits * SPOT_PX * SPOT_PX / (M_PI * radius_px * radius_px);
    use_aperture(1);
    add_card(spot_nits, card_at(0, 0, SPOT_PX, 8));
    for (size_t kind = 0; kind < BRUME_COUNT(kinds); kind++) {
        set_option("reference", kinds[kind].reference);
        const brume_picture picture = shoot_anew(kinds[kind].samples);
        for (size_t i = 0; i < WIDE * WIDE; i++) {
            const double away_px = hypot(from_middle_px(i % WIDE), from_middle_px(i / WIDE));
            if (fabs(away_px - radius_px) > 4)
                assert_near(picture.linear[4 * i], away_px < radius_px ? even_nits : 0,
                            0.03 * even_nits);
        }
    }
}

/* The share of a disc of radius 1 that lies beyond a line at that distance from its middle. */
static double share_beyond(double distance) {
    const double x = fmax(fmin(distance, 1), -1);
    return (acos(x) - x * sqrt(1 - x * x)) / M_PI;
}

static void test_a_blurred_foreground_spreads_over_a_sharp_background(void **state) {
    (void)state;
    use_aperture(0.5);
    add_card(1, card_at(0, 0, 2 * WIDE, focus_m));
    add_left_half(2, 1);
    const brume_picture picture = shoot(1);
    double worst = 0;
    for (size_t x = 0; x < WIDE; x++)
        worst = worse_error(worst, red_in_row(picture, x),
                            1 + share_beyond(from_middle_px(x) / confusion_radius_px(0.5, 1)));
    assert_error("a blurred edge", worst, 0.01);
}

static void test_no_light_crosses_the_outline_of_what_is_sharp(void **state) {
    (void)state;
    use_aperture(0.5);
    set_sky(1);
    /* The outline runs through the middle of the cells that wide discs are drawn on. */
    add_card(100, card_at(1 - WIDE, 0, 2 * WIDE, focus_m));
    const brume_picture picture = shoot(1);
    for (size_t x = 0; x < WIDE; x++)
        assert_near(red_in_row(picture, x), x <= WIDE / 2 ? 100 : 1, 0.01);
}

/* Jitter has the outline's pixels show now the card and now the dark behind it, where the disc is.
 */
static void test_an_outline_before_a_bright_disc_does_not_flicker(void **state) {
    (void)state;
    use_aperture(0.5);
    add_card(0, card_at(0.5 - WIDE, 0, 2 * WIDE, focus_m));
    add_card(spot_nits, card_at(6, 0, SPOT_PX, 100));
    for (int frame = 0; frame < 16; frame++)
        shoot(0);
    const brume_picture settled = shoot(0);
    const double outline = red_in_row(settled, WIDE / 2), disc = red_in_row(settled, WIDE / 2 + 2);
    assert_true(disc > 0.5);
    for (int frame = 0; frame < 8; frame++)
        assert_near(red_in_row(shoot(0), WIDE / 2), outline, 0.02 * disc);
}

static void test_what_is_still_and_in_focus_is_unchanged(void **state) {
    (void)state;
    for (int i = 0; i < 5; i++)
        add_card(i + 1, card_at(13.3 * i - 30, 7.7 * i - 20, 2 * i + 1, focus_m));
    add_card(0.1, card_at(0, 0, 2 * WIDE, focus_m + 1e-3));
    float *plain = copy_linear(shoot(4));
    use_aperture(1);
    set_option("shutter", "0.1");
    MUST(brume_scene_set_time(context, frame_seconds));
    assert_near(difference(shoot(4), 1, plain), 0, 1e-6);
    free(plain);
}

static void test_smoke_is_blurred_by_its_own_depth(void **state) {
    (void)state;
    set_sky(1);
    SMOKE(.density = 1000, .literal = BRUME_FIELD_ALBEDO,
          .transform = {.position = {0, 0, -focus_m}, .scale = {0.8, 0.8, 0.02}});
    for (int is_reference = 0; is_reference < 2; is_reference++) {
        set_option("reference", is_reference ? "true" : "false");
        use_aperture(0.5);
        /* It is 20 pixels from its middle to its edge, and the sky's discs have a radius of 12. */
        assert_near(red_in_row(shoot(2), WIDE / 2 + 16), 0, 0.01);
    }
}

/* The spot reaches the middle of the picture with that velocity, in pixels a second. */
static brume_picture shoot_passing(brume_id spot, double x, double y, uint32_t samples) {
    const brume_transform before = card_at(-x * frame_seconds, -y * frame_seconds, SPOT_PX, 2);
    const brume_transform now = card_at(0, 0, SPOT_PX, 2);
    MUST(brume_scene_set_time(context, 0));
    MUST(brume_object_move(context, spot, &before));
    shoot_anew(1);
    MUST(brume_scene_set_time(context, frame_seconds));
    MUST(brume_object_move(context, spot, &now));
    return shoot(samples);
}

static void test_a_streak_is_as_long_as_speed_times_shutter(void **state) {
    (void)state;
    static const struct {
        double speed_px, degrees;
        uint32_t samples;
        const char *reference;
    } cases[] = {
        {400, 0, 0, "false"}, {150, 90, 1, "false"}, {500, 30, 4, "false"}, {300, 225, 1, "true"}};
    const brume_id spot = add_card(spot_nits, card_at(0, 0, SPOT_PX, 2));
    set_option("shutter", "0.05");
    set_option("temporal_antialiasing", "false");
    double worst_length = 0, worst_light = 0;
    for (size_t i = 0; i < BRUME_COUNT(cases); i++) {
        const double x = cos(cases[i].degrees * M_PI / 180), y = sin(cases[i].degrees * M_PI / 180);
        set_option("reference", cases[i].reference);
        const brume_picture picture =
            shoot_passing(spot, x * cases[i].speed_px, y * cases[i].speed_px, cases[i].samples);
        worst_length = worse_error(worst_length, sqrt(12 * added_variance(picture, x, y)),
                                   cases[i].speed_px * 0.05);
        worst_light = fmax(worst_light, light_error(picture));
        assert_near(added_variance(picture, -y, x), 0, 0.3);
    }
    assert_error("a streak's length", worst_length, 0.04);
    assert_error("a streak's light", worst_light, 0.02);
}

static void test_a_streak_passes_behind_what_is_nearer_and_over_the_rest(void **state) {
    (void)state;
    const brume_id spot = add_card(spot_nits, card_at(0, 0, SPOT_PX, 2));
    add_card(1, card_at(-8, 0, 4, 1));
    add_card(1, card_at(8, 0, 4, 2));
    set_option("shutter", "0.1");
    const brume_picture picture = shoot_passing(spot, 250, 0, 1);
    assert_near(red_in_row(picture, WIDE / 2 - 8), 1, 1e-3);
    assert_near(red_in_row(picture, WIDE / 2 + 8), 1 + (spot_nits - 1) * SPOT_PX / 25, 0.05);
}

static void test_blurred_light_layers_add_up(void **state) {
    (void)state;
    use_aperture(0.5);
    set_sky(1);
    add_card(spot_nits, card_at(10, 0, SPOT_PX, 6));
    add_left_half(2, 1.5);
    const brume_picture picture = shoot_layers(1);
    for (size_t i = 0; i < WIDE * WIDE; i++)
        assert_near(group_red(picture, "emitters", i) + group_red(picture, "sky", i),
                    picture.linear[4 * i], 1e-3);
}

int run_blur_tests(void) {
    const struct CMUnitTest tests[] = {
        BLUR_TEST(test_a_point_spreads_over_the_circle_of_confusion),
        BLUR_TEST(test_a_disc_is_round_and_even_in_every_kind_of_frame),
        BLUR_TEST(test_a_blurred_foreground_spreads_over_a_sharp_background),
        BLUR_TEST(test_no_light_crosses_the_outline_of_what_is_sharp),
        BLUR_TEST(test_an_outline_before_a_bright_disc_does_not_flicker),
        BLUR_TEST(test_what_is_still_and_in_focus_is_unchanged),
        BLUR_TEST(test_smoke_is_blurred_by_its_own_depth),
        BLUR_TEST(test_a_streak_is_as_long_as_speed_times_shutter),
        BLUR_TEST(test_a_streak_passes_behind_what_is_nearer_and_over_the_rest),
        BLUR_TEST(test_blurred_light_layers_add_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
