/* Colour grids, phase functions and fire. */
#include "puffs.h"

#define WHITE .albedo = {1, 1, 1}
#define RAMP(stops)                                                                                \
    .fire = BRUME_FIRE_DENSITY, .fire_ramp = (stops), .fire_ramp_count = BRUME_COUNT(stops)

static const brume_ramp_stop orange[] = {{0, {1, 0.5, 0}}};

/* Smoke that scatters alike in all directions then shows its albedo times what it stops. */
static brume_id add_even_light(double x, double z) {
    return LIGHT(.kind = BRUME_LIGHT_SUN, .intensity = 4 * M_PI, .direction = {x, 0, z},
                 .no_volume_shadows = true);
}

static void test_a_color_grid_tints_the_albedo(void **state) {
    (void)state;
    static float values[FIELD_SIZE], colors[FIELD_SIZE][3];
    for (size_t i = 0; i < FIELD_SIZE; i++) {
        values[i] = 1;
        for (int axis = 0; axis < 3; axis++)
            colors[i][axis] = (float)(voxel_center(i).raw[axis] + 0.5);
    }
    VOLUME(.grid = add_field((brume_grid_desc){.values = values, .colors = colors[0]}),
           .density = 1, .albedo = {1, 0.5, 1}, .transform = {.scale = {2.5, 2.5, 1}});
    add_even_light(1, 0);
    const brume_picture picture = shoot(16);
    /* Blue falls from 1 to 0 along the view, and the integral of (1 - t) exp(-t) is 1 / e. */
    static float expected[SIDE * SIDE][4];
    for (size_t i = 0; i < SIDE * SIDE; i++) {
        expected[i][0] = (float)((pixel_center(i).x / 2.5 + 0.5) * (1 - exp(-1)));
        expected[i][1] = (float)((pixel_center(i).y / 2.5 + 0.5) * (1 - exp(-1)) * 0.5);
        expected[i][2] = (float)exp(-1);
    }
    assert_error("colour grid", difference(picture, 1, expected[0]), 0.02);
}

static void test_two_lobes_share_the_scattered_light(void **state) {
    (void)state;
    SMOKE(.density = 1, WHITE, .anisotropy = 0.7, .second_anisotropy = -0.4,
          .second_lobe_share = 0.3);
    double worst = 0;
    for (int i = 0; i <= 4; i++) {
        const double cosine = cos(i * M_PI / 4),
                     phase = 0.7 * phase_of(cosine, 0.7) + 0.3 * phase_of(cosine, -0.4);
        const brume_id sun = add_even_light(sin(i * M_PI / 4), cosine);
        worst = worse_error(worst, shoot(4).linear[4 * MIDDLE], 4 * M_PI * phase * (1 - exp(-1)));
        destroy(sun);
    }
    assert_error("two lobes", worst, 0.01);
}

/* The ramp's red rises with the value, so it shows the integral of the puff; its green is level,
 * and shows the length of the chord. */
static void test_bare_fire_shows_the_integral_of_its_ramp(void **state) {
    (void)state;
    static const brume_ramp_stop ramp[] = {{0, {0.2, 1, 0}}, {1, {1, 1, 0}}};
    static float expected[SIDE * SIDE][4];
    VOLUME(.grid = add_puff_field(8), .literal = BRUME_FIELD_DENSITY, RAMP(ramp),
           .fire_range = {0.2, 1}, .transform = {.scale = {2, 2, 2}});
    set_option("transparent", "true");
    const brume_picture picture = shoot(16);
    for (size_t i = 0; i < SIDE * SIDE; i++) {
        const double peak = 1 - pow(brume_dvec3_length(pixel_center(i)) / 0.9, 2),
                     above = fmax(peak - 0.2, 0);
        expected[i][0] = (float)(sqrt(above) * (peak - above / 3));
        expected[i][1] = (float)sqrt(above);
        assert_near(picture.linear[4 * i + 3], 0, 0);
    }
    assert_error(
        "ramp",
        difference(picture, picture.linear[4 * MIDDLE + 1] / expected[MIDDLE][1], expected[0]),
        0.02);
}

/* The block burns evenly. Without its smoke, it would show this. */
static double add_burning_block(double density) {
    brume_volume_desc *desc =
        SIZED(volume_desc, .grid = add_block(), RAMP(orange), .fire_range = {0.5, 1},
              .fire_intensity = 100, .literal = BRUME_FIELD_DENSITY, .transform.scale = {3, 3, 1});
    const brume_volume volume = {add_smoke(desc)};
    const double bare_nits = mean_red(shoot(4));
    desc->density = density;
    MUST(brume_volume_update(context, volume, desc));
    return bare_nits;
}

static void test_fire_is_dimmed_by_its_smoke_and_by_all_before_it(void **state) {
    (void)state;
    const double bare_nits = add_burning_block(2), own = (1 - exp(-2)) / 2;
    set_option("transparent", "true");
    set_sky(7);
    const brume_picture alone = shoot(4);
    assert_error("own smoke", worse_error(0, mean_red(alone), bare_nits * own), 0.02);
    assert_near(alpha_at(alone, 0, 0), 1 - exp(-2), 0.005);
    FOG(.density = 0.3, .bounds_min = {-2, -2, 1}, .bounds_max = {2, 2, 2});
    SQUARE(MATTE(.alpha = BRUME_ALPHA_BLEND, .opacity = 0.4), .position = {0, 0, 3});
    SQUARE(MATTE(.alpha = BRUME_ALPHA_BLEND, .opacity = 0.7), .position = {0, 0, -3});
    assert_error("fog and pane",
                 worse_error(0, mean_red(shoot(4)), bare_nits * own * exp(-0.3) * 0.6), 0.02);
}

/* Its candela are the nits that it shows times their area. */
static void test_fire_lights_a_far_wall_as_brightly_as_it_shows(void **state) {
    (void)state;
    set_option("gi", "sky");
    set_option("light_cutoff", "0");
    VOLUME(.grid = add_puff_field(8), .literal = BRUME_FIELD_DENSITY, RAMP(orange),
           .fire_range = {0.2, 1});
    const double candela = 4 * mean_red(shoot(4));
    SQUARE(MATTE(), .position = {0, 0, -20});
    assert_error("firelight", worse_error(0, red_at(shoot(4), 0.8, 0), candela / 400 / M_PI), 0.05);
    /* In real time, one of its lamps then stands for all. */
    assert_error("by one lamp",
                 worse_error(0, red_at(shoot_settled(4), 0.8, 0), candela / 400 / M_PI), 0.07);
}

/* The emitters' layer has the flames and all that they light; the emission has only the flames. */
static void test_fire_keeps_to_its_own_light_layers(void **state) {
    (void)state;
    set_option("gi", "sky");
    brume_volume_desc *desc =
        SIZED(volume_desc, .grid = add_puff_field(8), .density = 3, RAMP(orange),
              .fire_range = {0.2, 1}, .fire_intensity = 5, .fire_lights_nothing = true);
    const brume_volume volume = {add_smoke(desc)};
    SQUARE(MATTE(), .position = {0, 0, -1});
    const double flames = red_at(shoot(2), 0, 0);
    desc->fire_lights_nothing = false;
    MUST(brume_volume_update(context, volume, desc));
    const double firelit = red_at(shoot_anew(2), 0, 0);
    assert_true(firelit > 1.02 * flames);
    SUN(10, 1, 0, -1);
    MUST(brume_view_cut(context, view));
    const brume_picture picture = shoot_layers(2);
    const size_t pixel = pixel_at(0, 0);
    assert_near(picture.emission[3 * pixel], flames, 1e-3 * flames);
    assert_near(group_red(picture, "emitters", pixel), firelit, 1e-3 * firelit);
    assert_true(group_red(picture, "lights", pixel) > 0.1);
    assert_near(group_red(picture, "lights", pixel) + firelit, red_at(picture, 0, 0),
                1e-3 * firelit);
}

int run_volume_material_tests(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(test_a_color_grid_tints_the_albedo),
        STAGE_TEST(test_two_lobes_share_the_scattered_light),
        STAGE_TEST(test_bare_fire_shows_the_integral_of_its_ramp),
        STAGE_TEST(test_fire_is_dimmed_by_its_smoke_and_by_all_before_it),
        STAGE_TEST(test_fire_lights_a_far_wall_as_brightly_as_it_shows),
        STAGE_TEST(test_fire_keeps_to_its_own_light_layers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
