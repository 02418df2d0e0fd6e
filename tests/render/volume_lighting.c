/* The light that smoke scatters, and the rate at which it is lit. */
#include "puffs.h"

enum {
    SLAB_STEPS = 256
};

/* The share of a light from the side that a block scatters into the view, `inside_m` from its lit
 * face. Its density falls to nothing across one voxel at the front and the back. */
static double scattered_by_block(double density, double inside_m) {
    const double voxel_m = 1.0 / 16, depth_m = 1 + voxel_m;
    double share = 0, passed = 1;
    for (int i = 0; i < SLAB_STEPS; i++) {
        const double at_m = depth_m * (i + 0.5) / SLAB_STEPS,
                     per_m = density * fmin(fmin(at_m, depth_m - at_m) / voxel_m, 1),
                     stopped = passed * -expm1(-per_m * depth_m / SLAB_STEPS);
        share += stopped * exp(-per_m * inside_m);
        passed -= stopped;
    }
    return share;
}

static void test_a_slab_shadows_itself(void **state) {
    (void)state;
    const double density = 3, anisotropy = 0.3;
    SMOKE(.density = density, .albedo = {0.8, 0.8, 0.8}, .anisotropy = anisotropy);
    SUN(10, 1, 0, 0);
    const brume_picture picture = shoot(16);
    double error = 0, total = 0;
    for (size_t pixel = pixel_at(-0.4, 0); pixel <= pixel_at(0.4, 0); pixel++) {
        const double expected = 10 * 0.8 * phase_of(0, anisotropy) *
                                scattered_by_block(density, pixel_center(pixel).x + 0.5);
        error += fabs(picture.linear[4 * pixel] - expected);
        total += expected;
    }
    assert_error("slab", error / total, 0.06);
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
    light_every_pixel();
    for (size_t i = 0; i < BRUME_COUNT(lights); i++) {
        const brume_id light = add_light(lights[i]);
        assert_error(lights[i]->label, scattering_error(shoot(16), &smoke, lights[i], NULL), 0.03);
        destroy(light);
    }
}

/* From afar, they are points with the same candela. */
static void test_rectangles_and_tubes_light_a_puff_through_its_shadow(void **state) {
    (void)state;
    cloud smoke = {0};
    add_white_puff(&smoke);
    for (int is_tube = 0; is_tube < 2; is_tube++) {
        const brume_light_desc *lamp =
            SIZED(light_desc, .kind = is_tube ? BRUME_LIGHT_TUBE : BRUME_LIGHT_RECTANGLE,
                  .intensity = 1000, .position = {-10, 0, 0}, .direction = {1, 0, 0},
                  .width_m = 0.2, .height_m = 0.2, .length_m = 0.2);
        const brume_id light = add_light(lamp);
        assert_error(is_tube ? "tube" : "rectangle", scattering_error(shoot(8), &smoke, lamp, NULL),
                     0.06);
        destroy(light);
    }
}

/* The spot shines along the view. Its picture is red on the left, and a wall hides its lower half.
 */
static void test_a_projector_and_a_lamp_s_opaque_shadow_show_in_smoke(void **state) {
    (void)state;
    uint8_t texels[32][32][4];
    for (size_t i = 0; i < sizeof texels; i++)
        texels[i / 128][i / 4 % 32][i % 4] = i % 4 == 1 && i / 4 % 32 < 16 ? 0 : 255;
    SMOKE(.density = 1, .albedo = {1, 1, 1}, .transform = {.scale = {3, 3, 1}});
    SQUARE(MATTE(), .position = {0, -1, 12});
    LIGHT(.kind = BRUME_LIGHT_SPOT, .intensity = 400 * 8 * M_PI, .position = {0, 0, 20},
          .direction = {0, 0, -1}, .inner_angle = 5, .outer_angle = 6,
          .projector =
              add_texture(SIZED(texture_desc, .width = 32, .height = 32, .rgba = texels[0][0])));
    const brume_picture picture = shoot(8);
    for (int i = 0; i < 4; i++) {
        const double x = i & 1 ? 0.6 : -0.6, y = i & 2 ? 0.6 : -0.6, lit = y > 0 ? 1 - exp(-2) : 0;
        assert_near(red_at(picture, x, y), lit, 0.04 * lit);
        assert_near(picture.linear[4 * pixel_at(x, y) + 1], x > 0 ? lit : 0, 0.04 * lit);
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
    light_every_pixel();
    const double error = difference(shoot_anew(16), 1, adaptive);
    assert_true(error > 0);
    assert_error("adaptive rate", error, 0.02);
    free(adaptive);
}

int run_volume_lighting_tests(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(test_a_slab_shadows_itself),
        STAGE_TEST(test_a_puff_scatters_each_kind_of_light_once),
        STAGE_TEST(test_rectangles_and_tubes_light_a_puff_through_its_shadow),
        STAGE_TEST(test_a_projector_and_a_lamp_s_opaque_shadow_show_in_smoke),
        STAGE_TEST(test_the_camera_may_be_inside_smoke),
        STAGE_TEST(test_a_thin_puff_takes_the_sky_s_light),
        STAGE_TEST(test_multiple_scattering_needs_bounces_and_strength),
        STAGE_TEST(test_the_adaptive_rate_stays_near_the_full_rate),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
