/* Odd scenes and moments, which must leave nothing bad in a view's history or its exposure. */
#include "sea.h"

static double clock_seconds;

/* A real-time frame, so long after the last that the exposure has adapted. */
static brume_picture shoot_later(void) {
    clock_seconds += 10;
    MUST(brume_scene_set_time(context, clock_seconds));
    const brume_picture picture = shoot(0);
    for (size_t i = 0; i < (size_t)4 * SIDE * SIDE; i++)
        assert_true(isfinite(picture.linear[i]));
    return picture;
}

static void test_the_camera_on_any_lamp_in_smoke_leaves_no_trace(void **state) {
    (void)state;
    static const brume_light_desc lamps[] = {
        {.kind = BRUME_LIGHT_POINT},     {.kind = BRUME_LIGHT_POINT, .radius_m = 0.1},
        {.kind = BRUME_LIGHT_SPOT},      {.kind = BRUME_LIGHT_TUBE},
        {.kind = BRUME_LIGHT_RECTANGLE},
    };
    set_option("shadow_atlas_size", "512");
    set_option("volume_shadow_size", "32");
    LOOK(.position = {0, 0, 2});
    SQUARE(MATERIAL(.roughness = 0.3), .scale = {2, 2, 2});
    SMOKE(.density = 0.5, .transform.position = {0, 0, 2});
    SUN(M_PI, 1, 0, -1);
    const double nits = mean_red(shoot_later());
    const int shown = shoot_later().display[4 * MIDDLE];
    for (size_t i = 0; i < BRUME_COUNT(lamps); i++) {
        const brume_id lamp = LIGHT(.kind = lamps[i].kind, .radius_m = lamps[i].radius_m,
                                    .position = {0, 0, 2}, .direction = {0, 0, -1}, .intensity = 4);
        assert_true(mean_red(shoot_later()) > nits);
        assert_true(shoot_later().display[4 * MIDDLE] > 0);
        destroy(lamp);
    }
    for (int frame = 0; frame < 16; frame++)
        shoot_later();
    assert_near(mean_red(shoot_later()), nits, 0.05 * nits);
    assert_near(shoot_later().display[4 * MIDDLE], shown, 8);
}

static void test_a_nan_in_the_sky_changes_nothing(void **state) {
    (void)state;
    float rgb[8 * 16 * 3];
    for (size_t i = 0; i < BRUME_COUNT(rgb); i++)
        rgb[i] = 2;
    /* Straight ahead of the camera. */
    rgb[3 * (4 * 16 + 4)] = NAN;
    brume_sky sky;
    MUST(brume_sky_create(context, SIZED(sky_desc, .width = 16, .height = 8, .rgb = rgb), &sky));
    keep(sky.id);
    set_option("gi", "sky");
    SQUARE(MATTE(), .scale = {0.5, 0.5, 1});
    set_sky(2);
    const int shown = shoot_later().display[0];
    ENVIRONMENT(.sky = sky);
    for (int frame = 0; frame < 3; frame++) {
        const brume_picture picture = shoot_later();
        assert_near(mean_red(picture), 2, 0.02);
        assert_near(picture.display[0], shown, 2);
    }
}

/* Textures have bytes for texels, so a NaN can reach them only through the vertices. */
static void test_a_nan_in_a_textured_surface_stays_out_of_the_picture(void **state) {
    (void)state;
    static const uint8_t white[] = {255, 255, 255, 255};
    static const float uvs[] = {NAN, 1, 1, INFINITY, 1, 0, 0, 0};
    static const float normals[] = {0, 0, 1, 0, 0, 1, NAN, 0, 1, 0, 0, 1};
    brume_part_desc part =
        square_part(MATTE(.color_texture = add_texture(
                              SIZED(texture_desc, .width = 1, .height = 1, .rgba = white))));
    part.uvs = uvs;
    part.normals = normals;
    add_part(part, AT(.scale = {2, 2, 2}));
    SUN(M_PI, 0, 0, -1);
    for (int frame = 0; frame < 3; frame++) {
        const brume_picture picture = shoot_later();
        assert_near(mean_red(picture), 1, 0.02);
        assert_in_range(picture.display[4 * MIDDLE], 20, 254);
    }
}

/* The root mean square of how far the sea rises or falls in that time. */
static double wave_travel_m(double from_seconds, double step_seconds) {
    MUST(brume_scene_set_time(context, from_seconds));
    float *before = brume_duplicate(shoot(1).depth, (size_t)SIDE * SIDE, sizeof(float));
    MUST(brume_scene_set_time(context, from_seconds + step_seconds));
    const float *after = shoot(1).depth;
    double sum = 0;
    for (size_t i = 0; i < (size_t)SIDE * SIDE; i++)
        sum += pow(after[i] - before[i], 2);
    free(before);
    return sqrt(sum) / SIDE;
}

/* A float counts sixteenths of a second there, so with one they would stand still or jump. */
static void test_waves_move_evenly_after_a_million_seconds(void **state) {
    (void)state;
    const double step_seconds = 1.0 / 50;
    WATER(.wave_height_m = 1);
    LOOK(.projection = BRUME_PROJECTION_ORTHOGRAPHIC, .height_m = 60, .up = {0, 0, -1},
         .position = {0, 10, 0});
    const double first_m = wave_travel_m(1e6, step_seconds);
    assert_true(first_m > 0);
    for (int step = 1; step < 3; step++)
        assert_near(wave_travel_m(1e6 + step * step_seconds, step_seconds), first_m, first_m / 10);
}

static int shown_after_a_brightening(double seconds) {
    MUST(brume_scene_set_time(context, seconds));
    set_sky(100);
    shoot_anew(0);
    MUST(brume_scene_set_time(context, seconds + 0.03));
    set_sky(400);
    return shoot(0).display[0];
}

static void test_the_exposure_adapts_as_ever_after_a_million_seconds(void **state) {
    (void)state;
    set_option("tone_map", "none");
    set_option("temporal_antialiasing", "false");
    set_option("adaptation_seconds", "0.05");
    const int early = shown_after_a_brightening(0);
    assert_near(shown_after_a_brightening(1e6), early, 1);
}

int run_accident_tests(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(test_the_camera_on_any_lamp_in_smoke_leaves_no_trace),
        STAGE_TEST(test_a_nan_in_the_sky_changes_nothing),
        STAGE_TEST(test_a_nan_in_a_textured_surface_stays_out_of_the_picture),
        STAGE_TEST(test_waves_move_evenly_after_a_million_seconds),
        STAGE_TEST(test_the_exposure_adapts_as_ever_after_a_million_seconds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
