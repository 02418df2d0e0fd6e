/* The atmosphere, and the sun in a picture of a sky. */
#include "stage.h"

static const double sun_lux = 128000;

/* Extinction where each is densest, for red, green and blue. */
static const double gas_per_km[] = {5.802e-3, 13.558e-3, 33.1e-3};
static const double ozone_per_km[] = {2.2e-3, 1.7e-3, 0.15e-3};
static const double haze_per_km = 0.025, altitude_km = 0.15;

static double low_air_per_km(int channel, double gas_scale, double haze_scale) {
    return gas_scale * gas_per_km[channel] * exp(-altitude_km / 8) +
           haze_scale * haze_per_km * exp(-altitude_km / 1.2);
}

static double zenith_depth(int channel) {
    return low_air_per_km(channel, 8, 1.2) + 15 * ozone_per_km[channel];
}

/* It stands over -Z. */
static brume_id add_sun(double elevation_degrees, double diameter_degrees) {
    const double radians = elevation_degrees * M_PI / 180;
    return LIGHT(.kind = BRUME_LIGHT_SUN, .intensity = sun_lux, .angle = diameter_degrees,
                 .direction = {0, -sin(radians), cos(radians)});
}

static void add_ground_and_look_down(void) {
    SQUARE(MATTE(), .rotation = {-90}, .scale = {2, 2, 2});
    LOOK(.projection = BRUME_PROJECTION_ORTHOGRAPHIC, .position = {0, 1, 0}, .up = {0, 0, -1},
         .height_m = 2);
}

/* While the sun is high, the air is a flat slab. */
static void test_the_air_dims_and_reddens_the_sun(void **state) {
    (void)state;
    ENVIRONMENT(.atmosphere = true);
    add_ground_and_look_down();
    for (int degrees = 90; degrees >= 30; degrees -= 30) {
        const brume_id sun = add_sun(degrees, 0.53);
        const double sine = sin(degrees * M_PI / 180);
        const float *pixel = &shoot(1).linear[4 * MIDDLE];
        double worst = 0;
        for (int channel = 0; channel < 3; channel++)
            worst = worse_error(worst, pixel[channel],
                                sun_lux * sine * exp(-zenith_depth(channel) / sine) / M_PI);
        assert_error("sunlight", worst, 0.01);
        destroy(sun);
    }
}

static double mean_green(brume_picture picture) {
    picture.linear++;
    return mean_red(picture);
}

/* The bounds are wide ones around the lux that handbooks give for open ground. */
static void test_daylight_fades_through_dusk_to_night(void **state) {
    (void)state;
    static const struct {
        double degrees, least_lux, most_lux;
    } hours[] = {
        {60, 8e4, 1.2e5}, {10, 1e4, 2.5e4}, {0, 300, 2000}, {-6, 1, 20}, {-30, 5e-4, 5e-3}};
    set_option("gi", "sky");
    ENVIRONMENT(.atmosphere = true);
    add_ground_and_look_down();
    for (size_t i = 0; i < BRUME_COUNT(hours); i++) {
        const brume_id sun = add_sun(hours[i].degrees, 0.53);
        const double lux = M_PI * mean_green(shoot(1));
        assert_near(lux, (hours[i].least_lux + hours[i].most_lux) / 2,
                    (hours[i].most_lux - hours[i].least_lux) / 2);
        /* Real-time frames must keep all of that range in half floats. */
        assert_near(M_PI * mean_green(shoot(0)), lux, 0.01 * lux);
        destroy(sun);
    }
}

static void test_the_sky_is_blue_by_day_and_red_towards_a_setting_sun(void **state) {
    (void)state;
    ENVIRONMENT(.atmosphere = true);
    LOOK(.target = {0, 1, -1}, .fov = 90);
    const brume_id noon = add_sun(100, 0.53);
    const float *high = &shoot(1).linear[4 * MIDDLE];
    assert_true(high[2] > 1.3 * high[1] && high[1] > 1.3 * high[0]);
    assert_in_range(high[1], 1500, 6000);
    destroy(noon);
    add_sun(1, 0.53);
    const float *low = &shoot(1).linear[4 * pixel_at(0.15, -0.95)];
    assert_true(low[0] > 1.3 * low[1] && low[1] > 1.3 * low[2]);
}

static void test_twilight_is_blue_overhead(void **state) {
    (void)state;
    ENVIRONMENT(.atmosphere = true);
    LOOK(.target = {0, 3, 1});
    add_sun(-4, 0.53);
    const float *high = &shoot(1).linear[4 * MIDDLE];
    assert_true(high[2] > 1.5 * high[1] && high[1] > high[0]);
}

static void test_the_suns_disc_follows_it_and_holds_its_light(void **state) {
    (void)state;
    ENVIRONMENT(.atmosphere = true);
    LOOK(.target = {0, sqrt(3), -1}, .fov = 2);
    add_sun(60.5, 0.53);
    const brume_picture picture = shoot(16);
    const double steradians = pow(2 * tan(M_PI / 180), 2), sky_nits = red_at(picture, 0, -0.5);
    assert_true(red_at(picture, 0, 0.5) > 1000 * sky_nits);
    assert_error("disc",
                 worse_error(0, (mean_red(picture) - sky_nits) * steradians,
                             sun_lux * exp(-zenith_depth(0) / sin(60.5 * M_PI / 180))),
                 0.02);
}

/* A black wall shows the air's own light, and a glowing one beside it what the air passes. */
static void test_distant_things_fade_into_blue_air(void **state) {
    (void)state;
    const double distance_m = 8000, glow_nits = 1e4;
    const brume_material glowing = MATERIAL(.literal = BRUME_FIELD_COLOR | BRUME_FIELD_SPECULAR,
                                            .emission_nits = {glow_nits, glow_nits, glow_nits});
    SQUARE(MATERIAL(.literal = BRUME_FIELD_COLOR | BRUME_FIELD_SPECULAR),
           .position = {-4, 0, -distance_m}, .scale = {4, 4, 4});
    SQUARE(glowing, .position = {4, 0, -distance_m}, .scale = {4, 4, 4});
    LOOK(.target = {0, 0, -1}, .fov = 0.05);
    add_sun(60, 0.53);
    ENVIRONMENT(.atmosphere = true);
    const brume_picture picture = shoot(1);
    const float *air = &picture.linear[4 * pixel_at(-0.5, 0)],
                *both = &picture.linear[4 * pixel_at(0.5, 0)];
    double worst = 0;
    for (int channel = 0; channel < 3; channel++)
        worst = worse_error(worst, both[channel] - air[channel],
                            glow_nits * exp(-low_air_per_km(channel, 1, 1) * distance_m / 1000));
    assert_error("air", worst, 0.01);
    assert_true(air[0] > 100 && air[2] > 1.3 * air[0]);
    ENVIRONMENT(.atmosphere = true, .literal = BRUME_FIELD_AERIAL_PERSPECTIVE);
    assert_near(red_at(shoot(1), -0.5, 0), 0, 0);
}

static void test_a_scene_with_no_light_gets_the_atmosphere(void **state) {
    (void)state;
    LOOK(.target = {0, 1, -1});
    ENVIRONMENT(.atmosphere = true, .literal = BRUME_FIELD_AERIAL_PERSPECTIVE);
    float *expected = copy_linear(shoot(1));
    MUST(brume_scene_set_environment(context, NULL));
    assert_near(difference(shoot(1), 1, expected), 0, 0);
    free(expected);
    LIGHT(.position = {0});
    assert_near(mean_red(shoot(1)), 0, 0);
}

/* A sky of 1 nit, with one bright texel some 45 degrees up over +X. */
static void test_the_sun_of_a_picture_casts_shadows_and_counts_once(void **state) {
    (void)state;
    enum {
        ROWS = 128
    };
    static float rgb[ROWS][2 * ROWS][3];
    for (size_t i = 0; i < sizeof rgb / sizeof(float); i++)
        rgb[i / 6 / ROWS][i / 3 % (2 * ROWS)][i % 3] =
            i / 3 == ROWS / 4 * 2 * ROWS + ROWS ? 4e4 : 1;
    const double texel_radians = M_PI / ROWS, polar = M_PI / 4 + texel_radians / 2;
    const double sun_nits = 4e4 * texel_radians * texel_radians * sin(polar) * cos(polar) / M_PI;
    brume_sky sky;
    MUST(brume_sky_create(
        context, SIZED(sky_desc, .width = 2 * ROWS, .height = ROWS, .rgb = rgb[0][0]), &sky));
    keep(sky.id);
    set_option("gi", "sky");
    ENVIRONMENT(.sky = sky);
    add_ground_and_look_down();
    SQUARE(MATTE(), .position = {4, 2, 0}, .rotation = {-90}, .scale = {2, 2, 2});
    const brume_picture picture = shoot(1);
    assert_error("in the sun", worse_error(0, red_at(picture, -0.2, 0), 1 + sun_nits), 0.01);
    assert_error("in the shade", worse_error(0, red_at(picture, 0.2, 0), 1), 0.01);
    set_option("gi", "none");
    assert_near(mean_red(shoot(1)), 0, 0);
}

int run_sky_tests(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(test_the_air_dims_and_reddens_the_sun),
        STAGE_TEST(test_daylight_fades_through_dusk_to_night),
        STAGE_TEST(test_the_sky_is_blue_by_day_and_red_towards_a_setting_sun),
        STAGE_TEST(test_twilight_is_blue_overhead),
        STAGE_TEST(test_the_suns_disc_follows_it_and_holds_its_light),
        STAGE_TEST(test_distant_things_fade_into_blue_air),
        STAGE_TEST(test_a_scene_with_no_light_gets_the_atmosphere),
        STAGE_TEST(test_the_sun_of_a_picture_casts_shadows_and_counts_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
