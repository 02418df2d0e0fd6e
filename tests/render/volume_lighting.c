/* The light that smoke scatters, and the rate at which it is lit. */
#include "puffs.h"

/* Lit from the side, the light at a depth is the same all along the view. */
static void test_a_slab_shadows_itself(void **state) {
    (void)state;
    const double density = 3, anisotropy = 0.3;
    SMOKE(.density = density, .albedo = {0.8, 0.8, 0.8}, .anisotropy = anisotropy);
    SUN(10, 1, 0, 0);
    const brume_picture picture = shoot(16);
    double error = 0, total = 0;
    for (size_t pixel = pixel_at(-0.4, 0); pixel <= pixel_at(0.4, 0); pixel++) {
        const double expected = 10 * exp(-density * (pixel_center(pixel).x + 0.5)) * 0.8 *
                                phase_of(0, anisotropy) * (1 - exp(-density));
        error += fabs(picture.linear[4 * pixel] - expected);
        total += expected;
    }
    assert_error("slab", error / total, 0.08);
}

static void add_white_puff(cloud *smoke) {
    set_option("volume_shadow_size", "128");
    PUFF(smoke, .radius_m = 0.9, .density = 2.5, .albedo = {1, 1, 1}, .anisotropy = 0.2);
}

static void test_a_puff_scatters_each_kind_of_light_once(void **state) {
    (void)state;
    const brume_light_desc *lights[] = {
        SIZED(light_desc, .label = "sun", .kind = BRUME_LIGHT_SUN, .intensity = 10,
              .direction = {1, -1, -0.5}),
        SIZED(light_desc, .label = "spot", .kind = BRUME_LIGHT_SPOT, .intensity = 100,
              .position = {-3, 0, 1}, .direction = {3, 0, -1}, .inner_angle = 20,
              .outer_angle = 25),
        SIZED(light_desc, .label = "point", .intensity = 100, .position = {1, 1.5, 0}),
        SIZED(light_desc, .label = "point inside", .intensity = 100, .position = {0.3, 0.1, 0},
              .radius_m = 0.25),
    };
    cloud smoke = {0};
    add_white_puff(&smoke);
    for (size_t i = 0; i < BRUME_COUNT(lights); i++) {
        const brume_id light = add_light(lights[i]);
        assert_error(lights[i]->label, scattering_error(shoot(16), &smoke, lights[i], NULL), 0.06);
        destroy(light);
    }
}

static void test_the_camera_may_be_inside_smoke(void **state) {
    (void)state;
    const brume_dvec3 eye = {{0.1, 0.2, 0.4}};
    const brume_light_desc *sun =
        SIZED(light_desc, .kind = BRUME_LIGHT_SUN, .intensity = 10, .direction = {1, -1, 0});
    cloud smoke = {0};
    add_white_puff(&smoke);
    add_light(sun);
    LOOK(.position = {eye.x, eye.y, eye.z}, .near_m = 1e-3);
    const brume_picture picture = shoot(16);
    assert_error("transmittance", transmittance_error(picture, &smoke, &eye), 0.01);
    assert_error("light", scattering_error(picture, &smoke, sun, &eye), 0.06);
}

static void test_a_thin_puff_takes_the_sky_s_light(void **state) {
    (void)state;
    set_option("gi", "sky");
    set_sky(2);
    VOLUME(.grid = add_puff_field(4), .density = 0.3, .albedo = {1, 0.5, 1});
    const brume_picture picture = shoot(4);
    const double stopped = 1 - picture.transmittance[MIDDLE];
    assert_near(picture.linear[4 * MIDDLE], 2, 0.01);
    assert_near(picture.linear[4 * MIDDLE + 1], 2 - stopped, 0.02);
}

static brume_picture shoot_anew(uint32_t samples) {
    MUST(brume_view_cut(context, view));
    return shoot(samples);
}

static void test_multiple_scattering_needs_bounces_and_strength(void **state) {
    (void)state;
    brume_volume_desc *desc =
        SIZED(volume_desc, .grid = add_puff_field(4), .density = 20, .albedo = {1, 1, 1});
    const brume_volume volume = {add_smoke(desc)};
    set_option("volume_shadow_size", "64");
    SUN(10, 1, -1, -1);
    const brume_picture single = shoot(2);
    const double single_red = mean_red(single);
    float *once = copy_linear(single);
    set_option("gi", "sky");
    assert_true(mean_red(shoot_anew(2)) > 2 * single_red);
    set_option("bounces", "0");
    assert_near(difference(shoot_anew(2), 1, once), 0, 1e-6);
    set_option("bounces", "4");
    desc->literal = BRUME_FIELD_MULTIPLE_SCATTERING;
    MUST(brume_volume_update(context, volume, desc));
    assert_near(difference(shoot_anew(2), 1, once), 0, 1e-6);
    free(once);
}

static void test_the_adaptive_rate_stays_near_the_full_rate(void **state) {
    (void)state;
    cloud smoke = {0};
    PUFF(&smoke, .radius_m = 1.2, .density = 4, .albedo = {1, 1, 1});
    set_option("size", "96x96");
    set_option("volume_shadow_size", "64");
    SUN(10, 1, -1, -1);
    LIGHT(.position = {1.5, 0, 1}, .intensity = 10);
    float *adaptive = copy_linear(shoot(16));
    set_option("volume_half_rate_below", "0");
    set_option("volume_quarter_rate_below", "0");
    const double error = difference(shoot_anew(16), 1, adaptive);
    assert_true(error > 0);
    assert_error("adaptive rate", error, 0.02);
    free(adaptive);
}

int run_volume_lighting_tests(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(test_a_slab_shadows_itself),
        STAGE_TEST(test_a_puff_scatters_each_kind_of_light_once),
        STAGE_TEST(test_the_camera_may_be_inside_smoke),
        STAGE_TEST(test_a_thin_puff_takes_the_sky_s_light),
        STAGE_TEST(test_multiple_scattering_needs_bounces_and_strength),
        STAGE_TEST(test_the_adaptive_rate_stays_near_the_full_rate),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
