/* Lights, their shadows, the BRDF and the sky. */
#include "stage.h"

static void test_a_sun_of_pi_lux_shows_the_albedo(void **state) {
    (void)state;
    SQUARE(MATTE(.color = {0.8, 0.5, 0.2}), .position = {0});
    SUN(2 * M_PI, 0, -sqrt(3), -1);
    const brume_picture picture = shoot(1);
    assert_near(picture.linear[4 * MIDDLE], 0.8, 1e-3);
    assert_near(picture.linear[4 * MIDDLE + 2], 0.2, 1e-3);
    assert_near(picture.albedo[3 * MIDDLE + 1], 0.5, 1e-4);
    assert_near(picture.normal[3 * MIDDLE + 2], 1, 1e-4);
}

static void test_a_spot_falls_off_as_gltf_recommends(void **state) {
    (void)state;
    SQUARE(MATTE(), .position = {0});
    LIGHT(.kind = BRUME_LIGHT_SPOT, .position = {0, 0, 1}, .direction = {0, 0, -1}, .intensity = 5,
          .inner_angle = 20, .outer_angle = 45, .range_m = 1.6);
    const brume_picture picture = shoot(1);
    const double inner = cos(M_PI / 9), outer = cos(M_PI / 4);
    for (size_t i = 0; i < SIDE * SIDE; i++) {
        const double distance = hypot(brume_dvec3_length(pixel_center(i)), 1);
        const double cone = fmin(fmax((1 / distance - outer) / (inner - outer), 0), 1);
        const double window = fmax(1 - pow(distance / 1.6, 4), 0);
        assert_near(picture.linear[4 * i], 5 * cone * cone * window / pow(distance, 3) / M_PI,
                    1e-3);
    }
}

static void test_many_lamps_add_up(void **state) {
    (void)state;
    uint64_t random = 3;
    double expected = 0;
    SQUARE(MATTE(), .position = {0});
    for (int i = 0; i < 40; i++) {
        brume_dvec3 at = widen_point(random_point(&random));
        at.z += 2;
        LIGHT(.position = {at.x, at.y, at.z}, .intensity = 1 + i);
        const double distance = brume_dvec3_length(brume_dvec3_subtract(at, pixel_center(MIDDLE)));
        expected += (1 + i) * at.z / pow(distance, 3) / M_PI;
    }
    set_option("shadow_atlas_size", "1024");
    set_option("light_cutoff", "0");
    assert_near(shoot(1).linear[4 * MIDDLE], expected, 1e-4 * expected);
}

/* Appendix B of the glTF specification, as it is written there, for a view along the normal. */
static double gltf_reflectance(double base, double metallic, double roughness, double cos_light) {
    const double alpha2 = pow(roughness, 4), cos_half = sqrt((1 + cos_light) / 2);
    const double density = alpha2 / (M_PI * pow(cos_half * cos_half * (alpha2 - 1) + 1, 2));
    const double visibility =
        0.5 / (cos_light + sqrt(alpha2 + (1 - alpha2) * cos_light * cos_light));
    const double specular = density * visibility, weight = pow(1 - cos_half, 5);
    const double fresnel = 0.04 + 0.96 * weight;
    return cos_light * ((1 - metallic) * ((1 - fresnel) * base / M_PI + fresnel * specular) +
                        metallic * specular * (base + (1 - base) * weight));
}

static void test_the_brdf_is_gltfs(void **state) {
    (void)state;
    LIGHT(.position = {0, 0, 0.5}, .intensity = 1);
    for (int i = 0; i < 6; i++) {
        const double metallic = i % 2, roughness = 0.25 + 0.15 * i;
        const brume_id square =
            SQUARE(MATERIAL(.color = {0.6, 0.6, 0.6}, .metallic = metallic, .roughness = roughness),
                   .position = {0});
        const brume_picture picture = shoot(1);
        for (size_t pixel = 0; pixel < SIDE * SIDE; pixel++) {
            const double distance = hypot(brume_dvec3_length(pixel_center(pixel)), 0.5);
            const double expected =
                gltf_reflectance(0.6, metallic, roughness, 0.5 / distance) / (distance * distance);
            assert_near(picture.linear[4 * pixel], expected, 0.01 * expected);
        }
        MUST(brume_object_destroy(context, square));
    }
}

/* The blocker is off screen and covers the right half of the sky as seen from x = 0. */
static void test_a_wide_sun_casts_the_penumbra_of_a_disc(void **state) {
    (void)state;
    SQUARE(MATTE(), .position = {0});
    SQUARE(MATTE(), .position = {9, 0, 20}, .scale = {9, 9, 9});
    LIGHT(.kind = BRUME_LIGHT_SUN, .direction = {0, 0, -1}, .intensity = M_PI,
          .angle = 2 * atan(0.8 / 20) * 180 / M_PI);
    const brume_picture picture = shoot(64);
    for (size_t column = 0; column < SIDE; column++) {
        const double edge = fmin(fmax(pixel_center(column).x / 0.8, -1), 1);
        double mean = 0;
        for (size_t row = 0; row < SIDE; row++)
            mean += picture.linear[4 * (row * SIDE + column)] / SIDE;
        assert_near(mean, (acos(edge) - edge * sqrt(1 - edge * edge)) / M_PI, 0.01);
    }
}

static void test_blended_layers_pass_their_share_of_sight_and_light(void **state) {
    (void)state;
    const brume_material veil = MATTE(.alpha = BRUME_ALPHA_BLEND, .opacity = 0.3, .unlit = true,
                                      .color = {1e-9, 1e-9, 1e-9});
    SQUARE(MATTE(), .scale = {2, 2, 2});
    SQUARE(veil, .position = {0, 0, 1}, .scale = {2, 2, 2});
    SQUARE(veil, .position = {0, 0, 20}, .scale = {2, 2, 2});
    SUN(M_PI, 0, 0, -1);
    set_option("shadow_atlas_size", "512");
    assert_near(mean_red(shoot(1)), 0.7 * 0.7 * 0.7, 1e-3);
}

static void test_white_surfaces_vanish_in_a_uniform_sky(void **state) {
    (void)state;
    set_option("gi", "sky");
    set_sky(3);
    SQUARE(MATTE(), .position = {-0.6}, .rotation = {0, 40}, .scale = {0.3, 0.3, 0.3});
    SQUARE(MATERIAL(.roughness = 0.6), .rotation = {70}, .scale = {0.3, 0.3, 0.3});
    SQUARE(MATERIAL(.metallic = 1, .roughness = 0.1), .position = {0.6}, .scale = {0.3, 0.3, 0.3});
    const brume_picture picture = shoot(1);
    for (size_t i = 0; i < SIDE * SIDE; i++)
        assert_near(picture.linear[4 * i], 3, 0.02);
    set_option("gi", "none");
    assert_near(red_at(shoot(1), -0.6, 0), 0, 0);
}

/* Only the half of the sky around +X is lit, until it is turned. */
static void test_a_sky_lights_by_direction_and_turns(void **state) {
    (void)state;
    static float rgb[32][64][3];
    for (size_t i = 0; i < sizeof rgb / sizeof(float); i++)
        rgb[i / 192][i / 3 % 64][i % 3] = i / 3 % 64 >= 16 && i / 3 % 64 < 48;
    brume_sky sky;
    MUST(brume_sky_create(context, SIZED(sky_desc, .width = 64, .height = 32, .rgb = rgb[0][0]),
                          &sky));
    keep(sky.id);
    set_option("gi", "sky");
    SQUARE(MATTE(), .rotation = {0, 30}, .scale = {0.5, 0.5, 0.5});
    MUST(brume_scene_set_environment(context, SIZED(environment_desc, .sky = sky)));
    assert_near(red_at(shoot(1), 0, 0), 0.75, 0.02);
    MUST(brume_scene_set_environment(context, SIZED(environment_desc, .sky = sky, .rotation = 90)));
    const brume_picture turned = shoot(1);
    assert_near(red_at(turned, 0, 0), (1 - sqrt(3) / 2) / 2, 0.02);
    assert_near(red_at(turned, 0.9, 0.9), 1, 0.01);
}

static void test_unlit_surfaces_show_their_colour_in_any_light(void **state) {
    (void)state;
    SQUARE(MATTE(), .position = {0});
    SQUARE(MATERIAL(.unlit = true, .color = {0.5, 0.5, 0.5}), .position = {0, 0, 1},
           .scale = {0.5, 0.5, 0.5});
    SUN(1e5, 0, -1, -1);
    assert_near(red_at(shoot(1), 0, 0), 0.5, 1e-4);
    set_option("tone_map", "none");
    MUST(brume_view_cut(context, view));
    brume_picture *picture = SIZED(picture);
    MUST(brume_view_render(context, view, NULL));
    MUST(brume_view_read(context, view, picture));
    assert_near(picture->display[4 * MIDDLE], 188, 1);
}

int run_lighting_tests(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(test_a_sun_of_pi_lux_shows_the_albedo),
        STAGE_TEST(test_a_spot_falls_off_as_gltf_recommends),
        STAGE_TEST(test_many_lamps_add_up),
        STAGE_TEST(test_the_brdf_is_gltfs),
        STAGE_TEST(test_a_wide_sun_casts_the_penumbra_of_a_disc),
        STAGE_TEST(test_blended_layers_pass_their_share_of_sight_and_light),
        STAGE_TEST(test_white_surfaces_vanish_in_a_uniform_sky),
        STAGE_TEST(test_a_sky_lights_by_direction_and_turns),
        STAGE_TEST(test_unlit_surfaces_show_their_colour_in_any_light),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
