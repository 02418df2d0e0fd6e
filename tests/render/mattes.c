/* Transparent backgrounds, holdouts and shadow catchers. */
#include "stage.h"

#define HOLDOUT(material, ...)                                                                     \
    INSTANCE(material, .matte = BRUME_MATTE_HOLDOUT, .transform = {__VA_ARGS__})
#define CATCHER(material, ...)                                                                     \
    INSTANCE(material, .matte = BRUME_MATTE_SHADOW_CATCHER, .transform = {__VA_ARGS__})
#define VEIL(share) MATERIAL(.unlit = true, .alpha = BRUME_ALPHA_BLEND, .opacity = (share))

static const uint8_t *display_at(brume_picture picture, double x, double y) {
    return &picture.display[4 * pixel_at(x, y)];
}

static void expose_one_nit_as_white(void) {
    set_option("tone_map", "none");
    set_option("exposure", "-0.2630344");
}

static void test_a_hidden_sky_still_lights_and_edges_are_premultiplied(void **state) {
    (void)state;
    set_option("gi", "sky");
    set_option("transparent", "true");
    expose_one_nit_as_white();
    set_sky(1);
    SQUARE(MATTE(.color = {0.5, 0.5, 0.5}), .position = {-1 + 0.5 / SIDE}, .scale = {1, 2, 1});
    const brume_picture picture = shoot(16);
    assert_true(picture.is_transparent);
    const double coverages[][2] = {{-0.5, 1}, {0.01, 0.25}, {0.5, 0}};
    for (size_t i = 0; i < BRUME_COUNT(coverages); i++) {
        const double x = coverages[i][0], coverage = coverages[i][1];
        assert_near(alpha_at(picture, x, 0), coverage, 1e-4);
        assert_near(red_at(picture, x, 0), 0.5 * coverage, 1e-3);
        assert_near(display_at(picture, x, 0)[3], 255 * coverage, 0.5);
        assert_near(display_at(picture, x, 0)[0], coverage > 0 ? 188 : 0, 1);
    }
    set_option("transparent", "false");
    assert_int_equal(display_at(shoot(1), 0.5, 0)[3], 255);
}

static void test_smoke_fog_and_glass_cover_what_they_stop(void **state) {
    (void)state;
    set_option("transparent", "true");
    set_sky(1);
    SMOKE(.density = 0.7, .transform = {.position = {0, 0.5}, .scale = {3, 1, 1}});
    FOG(.density = 0.2, .bounds_min = {0, -2, -1}, .bounds_max = {2, 2, 1});
    SQUARE(MATERIAL(.transmission = 1, .color = {0.8, 0.5, 0.2}), .scale = {0.5, 2, 1});
    const brume_picture picture = shoot(4);
    for (int i = 0; i < 8; i++) {
        const double x = 0.5 * (i % 4) - 0.75, y = i < 4 ? 0.5 : -0.5;
        const double passed =
            exp(-0.7 * (y > 0) - 0.4 * (x > 0)) * (fabs(x) < 0.5 ? 0.96 * 0.5 : 1);
        assert_near(alpha_at(picture, x, y), 1 - passed, 0.01);
        assert_near(red_at(picture, x, y), 0, 0);
    }
}

static void test_a_cut_out_keeps_its_exposure(void **state) {
    (void)state;
    set_option("gi", "sky");
    set_option("bloom", "0");
    set_sky(500);
    SQUARE(MATTE(.color = {0.1, 0.1, 0.1}), .scale = {0.3, 0.3, 1});
    const int before_sky = display_at(shoot(1), 0, 0)[0];
    set_option("transparent", "true");
    MUST(brume_view_cut(context, view));
    assert_near(display_at(shoot(1), 0, 0)[0], before_sky, 1);
}

static void test_light_that_hides_nothing_survives_straight_alpha(void **state) {
    (void)state;
    set_option("transparent", "true");
    expose_one_nit_as_white();
    SQUARE(MATTE(.transmission = 1, .emission_nits = {0.4, 0.2}), .position = {0});
    const brume_picture picture = shoot(1);
    assert_near(alpha_at(picture, 0, 0), 0, 1e-4);
    assert_near(red_at(picture, 0, 0), 0.4, 1e-3);
    const int expected[4] = {255, 188, 0, 102};
    for (size_t i = 0; i < BRUME_COUNT(expected); i++)
        assert_near(display_at(picture, 0, 0)[i], expected[i], 1);
}

static void test_a_holdout_cuts_its_shape_out_and_casts_a_shadow(void **state) {
    (void)state;
    set_sky(1);
    SUN(BRUME_PI * sqrt(2), 1, 0, -1);
    SQUARE(MATTE(), .position = {0, 0, -1});
    HOLDOUT(MATERIAL(.emission_nits = {1, 1, 1}), .position = {-0.5}, .scale = {0.3, 0.3, 1});
    for (uint32_t samples = 0; samples < 2; samples++) {
        const brume_picture picture = shoot(samples);
        assert_near(red_at(picture, -0.5, 0), 0, 0);
        assert_near(alpha_at(picture, -0.5, 0), 0, 0);
        assert_near(red_at(picture, 0.5, 0), 0, 0);
        assert_near(alpha_at(picture, 0.5, 0), 1, 0);
        assert_near(red_at(picture, 0.5, 0.7), 1, 2e-3);
    }
}

static void test_a_holdout_hides_only_the_smoke_behind_it(void **state) {
    (void)state;
    SMOKE(.density = 1.2, .transform = {.scale = {3, 3, 1}});
    HOLDOUT(MATTE(), .position = {-1, 0, 0.25});
    const brume_picture picture = shoot(8);
    assert_near(alpha_at(picture, -0.5, 0), 1 - exp(-0.3), 0.01);
    assert_near(alpha_at(picture, 0.5, 0), 1 - exp(-1.2), 0.01);
}

static void test_an_instance_can_become_a_holdout(void **state) {
    (void)state;
    const brume_part_desc part = square_part(MATERIAL(.unlit = true));
    brume_instance_desc *desc = SIZED(instance_desc);
    brume_instance instance;
    MUST(
        brume_mesh_create(context, SIZED(mesh_desc, .parts = &part, .part_count = 1), &desc->mesh));
    MUST(brume_instance_create(context, desc, &instance));
    keep(desc->mesh.id);
    keep(instance.id);
    assert_near(alpha_at(shoot(1), 0, 0), 1, 0);
    desc->matte = BRUME_MATTE_HOLDOUT;
    MUST(brume_instance_update(context, instance, desc));
    assert_near(alpha_at(shoot(1), 0, 0), 0, 0);
    desc->matte++;
    desc->matte++;
    REFUSED(brume_instance_update(context, instance, desc), BRUME_ERROR_ARGUMENT, "matte");
}

/* The first sun brings 3 of the catcher's 6 lux, the second 2 and the sky 1. */
static void test_a_catcher_shows_the_share_of_light_that_shadows_take(void **state) {
    (void)state;
    set_option("gi", "sky");
    set_option("transparent", "true");
    set_sky(1 / BRUME_PI);
    SUN(3 * sqrt(2), 1, 0, -1);
    SUN(2, 0, 0, -1);
    CATCHER(MATERIAL(.color = {0.1, 0, 0}, .metallic = 1), .position = {0, 0, -1});
    SQUARE(MATTE(), .position = {-0.5, 0.5}, .scale = {0.3, 0.3, 1});
    SQUARE(VEIL(0.4), .position = {-0.5, -0.5}, .scale = {0.3, 0.3, 1});
    for (int traced = 0; traced < 2; traced++) {
        set_option("traced_lights", traced ? "2" : "0");
        const brume_picture picture = shoot(1);
        assert_near(alpha_at(picture, 0.5, 0.5), 0.5, 5e-3);
        assert_near(alpha_at(picture, 0.5, -0.5), 0.4 * 0.5, 5e-3);
        assert_near(alpha_at(picture, 0.5, 0), 0, 0);
        assert_near(red_at(picture, 0.5, 0.5) + red_at(picture, 0.5, 0), 0, 0);
    }
    set_option("transparent", "false");
    assert_near(red_at(shoot(1), 0.5, 0.5), 0.5 / BRUME_PI, 2e-3);
}

static void test_a_catcher_shows_the_shadow_of_smoke(void **state) {
    (void)state;
    SUN(1, 1, 0, -1);
    CATCHER(MATTE(), .position = {0, 0, -3});
    SMOKE(.density = 0.6, .transform = {.position = {-3}, .scale = {2.5, 1, 1}});
    const brume_picture picture = shoot(4);
    assert_near(alpha_at(picture, 0, 0), 1 - exp(-0.6 * sqrt(2)), 0.015);
    assert_near(alpha_at(picture, 0, 0.9), 0, 1e-3);
}

int run_matte_tests(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(test_a_hidden_sky_still_lights_and_edges_are_premultiplied),
        STAGE_TEST(test_smoke_fog_and_glass_cover_what_they_stop),
        STAGE_TEST(test_a_cut_out_keeps_its_exposure),
        STAGE_TEST(test_light_that_hides_nothing_survives_straight_alpha),
        STAGE_TEST(test_a_holdout_cuts_its_shape_out_and_casts_a_shadow),
        STAGE_TEST(test_a_holdout_hides_only_the_smoke_behind_it),
        STAGE_TEST(test_an_instance_can_become_a_holdout),
        STAGE_TEST(test_a_catcher_shows_the_share_of_light_that_shadows_take),
        STAGE_TEST(test_a_catcher_shows_the_shadow_of_smoke),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
