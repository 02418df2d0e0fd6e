/* Water's shading against closed forms. */
#include "sea.h"

static const double ior = 1.333;

static double refracted_cosine(double radians) {
    return cos(asin(sin(radians) / ior));
}

static double fresnel(double radians) {
    const double outside = cos(radians), inside = refracted_cosine(radians);
    return (pow((outside - ior * inside) / (outside + ior * inside), 2) +
            pow((ior * outside - inside) / (ior * outside + inside), 2)) /
           2;
}

/* At the origin, that far from straight down. */
static void look_down(double radians) {
    LOOK(.projection = BRUME_PROJECTION_ORTHOGRAPHIC, .height_m = 0.1, .up = {0, 0, -1},
         .position = {0, 10 * cos(radians), 10 * sin(radians)});
}

static void flat_water_reflects_as_fresnel_says(void **state) {
    (void)state;
    set_sky(100);
    WATER(.literal = FLAT | BRUME_WATER_SCATTERING);
    double worst = 0;
    for (int degrees = 0; degrees < 90; degrees += 17) {
        look_down(degrees * M_PI / 180);
        worst = worse_error(worst, mean_red(shoot(1)), 100 * fresnel(degrees * M_PI / 180));
    }
    assert_error("Fresnel reflectance", worst, 0.02);
}

static void a_bed_is_dimmed_on_the_way_down_and_on_the_way_up(void **state) {
    (void)state;
    static const double depths_m[] = {0.1, 1, 3, 8};
    const double per_m = 0.2, sun = 0.9, eye = 0.6;
    SUN(1000, sin(sun), -cos(sun), 0);
    WATER(.literal = FLAT | CLEAR, .absorption = {per_m, 0, 0});
    look_down(eye);
    double worst = 0;
    for (size_t i = 0; i < BRUME_COUNT(depths_m); i++) {
        const brume_id bed = add_bed(MATTE(.color = {0.5, 0.5, 0.5}), -depths_m[i], 0);
        const double way_m = depths_m[i] * (1 / refracted_cosine(sun) + 1 / refracted_cosine(eye));
        const double crossings = (1 - fresnel(sun)) * (1 - fresnel(eye)) / (ior * ior);
        worst = worse_error(worst, mean_red(shoot(1)),
                            1000 * cos(sun) * 0.5 / M_PI * crossings * exp(-per_m * way_m));
        destroy(bed);
    }
    assert_error("Beer-Lambert over a bed", worst, 0.02);
}

/* Single scattering in a half space: Chandrasekhar's first order, between two crossings. */
static void deep_water_scatters_the_sun_by_its_phase_function(void **state) {
    (void)state;
    const double albedo = 0.02, sun = 0.7, light = refracted_cosine(sun);
    SUN(1000, sin(sun), -cos(sun), 0);
    WATER(.literal = FLAT | BRUME_WATER_SPECULAR, .absorption = {1 - albedo, 1, 1},
          .scattering = {albedo, 0, 0});
    look_down(0);
    const double g = 0.6 - 0.2 * cos(sun), k = 1.55 * g - 0.55 * g * g * g;
    const double phase = (1 - k * k) / (4 * M_PI * pow(1 + k * light, 2));
    const double once = 1000 * cos(sun) * (1 - fresnel(sun)) * albedo * phase / (light + 1);
    assert_error("The body's light", worse_error(0, mean_red(shoot(1)), once / (ior * ior)), 0.1);
}

static double brightest(brume_picture picture) {
    double most = 0;
    for (size_t i = 0; i < (size_t)4 * SIDE * SIDE; i++)
        most = picture.linear[i] <= most ? most : picture.linear[i];
    return most;
}

static void water_never_returns_more_light_than_it_gets(void **state) {
    (void)state;
    set_option("gi", "sky");
    set_sky(100);
    add_bed(MATTE(.color = {1, 1, 1}), -1.5, 0.05);
    LOOK(.position = {0, 4, 0}, .target = {6, 0, 0}, .fov = 80);
    static const double scatterings_per_m[] = {0, 0.3, 100};
    for (size_t i = 0; i < 2 * BRUME_COUNT(scatterings_per_m); i++) {
        const double per_m = scatterings_per_m[i / 2];
        WATER(.literal = FLAT | CLEAR, .wave_height_m = (double)(i % 2), .foam_color = {1, 1, 1},
              .scattering = {per_m, per_m, per_m});
        const brume_picture picture = shoot(1);
        assert_error("Light above the sky's", fmax(brightest(picture) / 100 - 1, 0), 0.01);
        assert_true(mean_red(picture) > 70);
    }
}

static void from_below_the_sky_shows_in_a_window(void **state) {
    (void)state;
    set_sky(100);
    WATER(.literal = FLAT | CLEAR, .absorption = {0.1, 0, 0});
    LOOK(.position = {0, -2, 0}, .up = {0, 0, -1}, .fov = 120);
    const brume_picture picture = shoot(1);
    const double overhead = 100 * ior * ior * (1 - fresnel(0)) * exp(-0.2);
    assert_error("The sky from below", worse_error(0, picture.linear[4 * MIDDLE], overhead), 0.02);
    const double edge = tan(asin(1 / ior)) / tan(M_PI / 3);
    assert_true(red_at(picture, edge - 0.1, 0) > 50);
    assert_near(red_at(picture, edge + 0.1, 0), 0, 1e-3);
}

static void a_colour_is_what_white_looks_like_through_its_distance(void **state) {
    (void)state;
    add_bed(MATERIAL(.unlit = true), -2, 0);
    look_down(0);
    WATER(.literal = FLAT | CLEAR);
    const double clear = mean_red(shoot(1));
    WATER(.literal = FLAT, .color = {0.3, 0.6, 0.7}, .color_distance_m = 2);
    assert_near(mean_red(shoot(1)) / clear, 0.3, 0.005);
}

/* Light is only moved about. */
static void caustics_pattern_the_bed_and_keep_its_mean(void **state) {
    (void)state;
    SUN(1000, 0.5, -1, 0);
    add_bed(MATTE(.color = {0.5, 0.5, 0.5}), -3, 0);
    LOOK(.projection = BRUME_PROJECTION_ORTHOGRAPHIC, .height_m = 1, .up = {0, 0, -1},
         .position = {0, 10, 0});
    const uint32_t plain = CLEAR | NO_FOAM | BRUME_WATER_SPECULAR;
    WATER(.literal = plain | BRUME_WATER_CAUSTICS, .wave_height_m = 0.2);
    const double even = mean_red(shoot(1));
    WATER(.literal = plain, .wave_height_m = 0.2);
    const brume_picture picture = shoot(1);
    assert_near(mean_red(picture) / even, 1, 0.1);
    assert_true(brightest(picture) > 1.3 * even);
}

int run_water_optics_tests(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(flat_water_reflects_as_fresnel_says),
        STAGE_TEST(a_bed_is_dimmed_on_the_way_down_and_on_the_way_up),
        STAGE_TEST(deep_water_scatters_the_sun_by_its_phase_function),
        STAGE_TEST(water_never_returns_more_light_than_it_gets),
        STAGE_TEST(from_below_the_sky_shows_in_a_window),
        STAGE_TEST(a_colour_is_what_white_looks_like_through_its_distance),
        STAGE_TEST(caustics_pattern_the_bed_and_keep_its_mean),
    };
    return cmocka_run_group_tests_name("water optics", tests, NULL, NULL);
}
