/* The march: what volumes let through, alone, overlapping and in crowds. */
#include "puffs.h"

#include <string.h>

static void test_every_bit_depth_gives_the_integral_of_a_puff(void **state) {
    (void)state;
    const cloud smoke = {.count = 1, .puffs = {{.radius_m = 0.9, .density = 2}}};
    for (uint32_t bits = 2; bits <= 8; bits *= 2) {
        const brume_id volume = VOLUME(.grid = add_puff_field(bits), .density = 2,
                                       .transform = {.rotation = {20, 30, 40}, .scale = {2, 2, 2}});
        assert_error("transmittance", transmittance_error(shoot(1), &smoke, NULL),
                     bits == 2 ? 0.04 : RIM_ERROR);
        destroy(volume);
    }
}

static void test_skipping_empty_space_changes_nothing(void **state) {
    (void)state;
    VOLUME(.grid = add_puff_field(4), .density = 5, .transform = {.rotation = {20, 30, 40}});
    SUN(10, 1, -1, 0);
    float *skipped = copy_linear(shoot(1));
    set_option("empty_space_skipping", "false");
    MUST(brume_view_cut(context, view));
    assert_near(difference(shoot_anew(1), 1, skipped), 0, 1e-5);
    free(skipped);
}

static void test_the_nanovdb_baseline_matches_the_bricks(void **state) {
    (void)state;
    const cloud smoke = {.count = 1, .puffs = {{.radius_m = 0.9, .density = 2}}};
    VOLUME(.grid = add_puff_field(8), .density = 2,
           .transform = {.rotation = {20, 30, 40}, .scale = {2, 2, 2}});
    SUN(10, 1, -1, 0);
    float *bricks = copy_linear(shoot(8));
    set_option("nanovdb", "true");
    const brume_picture picture = shoot_anew(8);
    const double error = difference(picture, 1, bricks);
    assert_true(error > 0);
    assert_error("NanoVDB", error, 0.01);
    assert_error("transmittance", transmittance_error(picture, &smoke, NULL), 0.02);
    float *skipped = copy_linear(shoot_anew(1));
    set_option("empty_space_skipping", "false");
    assert_near(difference(shoot_anew(1), 1, skipped), 0, 1e-5);
    free(bricks);
    free(skipped);
    SMOKE(.density = 1);
    REFUSED(brume_view_render(context, view, SIZED(frame_desc)), BRUME_ERROR_LIMIT, "one volume");
}

static void test_the_march_starts_at_the_eye_and_ends_at_the_surface(void **state) {
    (void)state;
    VOLUME(.grid = add_block(), .density = 0.1, .transform = {.scale = {4, 4, 40}});
    SQUARE(MATERIAL(.unlit = true), .position = {1, 0, 4});
    set_sky(1);
    const brume_picture picture = shoot(16);
    assert_near(red_at(picture, 0.5, 0), exp(-0.6), 0.002);
    assert_near(red_at(picture, -0.5, 0), exp(-3), 0.004);
}

static void test_the_layers_show_smoke_before_the_sky_and_a_far_wall(void **state) {
    (void)state;
    SMOKE(.density = 1, .transform = {.position = {0, 0.5}, .scale = {3, 1, 1}});
    SQUARE(MATTE(), .position = {1, 0, -5000});
    const brume_picture picture = shoot(16);
    for (int i = 0; i < 4; i++) {
        const double x = i & 1 ? 0.5 : -0.5, y = i & 2 ? 0.5 : -0.5, passed = y > 0 ? exp(-1) : 1;
        assert_near(picture.transmittance[pixel_at(x, y)], passed, 0.002);
        assert_near(alpha_at(picture, x, y), x > 0 ? 1 : 1 - passed, 0.002);
    }
}

static void test_a_thin_dense_sheet_has_no_holes(void **state) {
    (void)state;
    static float values[FIELD_SIZE];
    for (size_t i = 0; i < FIELD_SIZE; i++)
        values[i] = fabs(voxel_center(i).z) < 1.0 / FIELD_VOXELS ? 1 : 1e-6F;
    VOLUME(.grid = add_field((brume_grid_desc){.values = values}), .density = 40,
           .transform = {.scale = {4, 4, 4}});
    const brume_picture picture = shoot(1);
    for (size_t i = 0; i < SIDE * SIDE; i++)
        assert_near(picture.transmittance[i], exp(-8), 1e-3);
}

static void test_overlapping_volumes_add(void **state) {
    (void)state;
    SMOKE(.density = 0.5, .albedo = {1, 0, 0});
    SMOKE(.density = 1, .albedo = {0, 0, 1});
    SMOKE(.density = 0.25, .transform = {.position = {0, 0, -3}}, .literal = BRUME_FIELD_ALBEDO);
    SUN(1, 1, 0, 0);
    const brume_picture picture = shoot(16);
    assert_near(picture.transmittance[MIDDLE], exp(-1.75), 0.002);
    double worst = 0;
    for (size_t i = pixel_at(-0.45, 0); i <= pixel_at(0.45, 0); i++)
        worst = worse_error(worst, picture.linear[4 * i + 2] / picture.linear[4 * i], 2);
    assert_error("albedos", worst, 0.005);
}

static void test_eight_volumes_mix_at_one_point(void **state) {
    (void)state;
    cloud smoke = {0};
    for (int i = 0; i < 8; i++)
        PUFF(&smoke, .center = {{0.3 * cos(i * M_PI / 4), 0.3 * sin(i * M_PI / 4), 0.05 * i}},
             .radius_m = 0.55 + 0.03 * i, .density = 0.8 - 0.06 * i,
             .albedo = {i & 1, i >> 1 & 1, i >> 2}, .anisotropy = 0.1 * i - 0.4);
    const brume_light_desc *sun =
        SIZED(light_desc, .kind = BRUME_LIGHT_SUN, .intensity = 10, .direction = {1, -1, -1});
    set_option("volume_shadow_size", "64");
    add_light(sun);
    const brume_picture picture = shoot(32);
    assert_error("transmittance", transmittance_error(picture, &smoke, NULL), RIM_ERROR);
    assert_error("light", scattering_error(picture, &smoke, sun, NULL), 0.06);
}

/* Five rows of a hundred run away from the camera, turning from red to blue. */
static void test_500_volumes_may_lie_one_behind_another(void **state) {
    (void)state;
    static cloud smoke;
    for (int i = 0; i < MOST_PUFFS; i++) {
        const int row = i % 5, place = i / 5 * 37 % 100;
        PUFF(&smoke, .center = {{0.375 * (row - 2), row % 2 ? 0.4 : -0.4, -0.7 * place}},
             .radius_m = 0.45, .density = 0.02, .albedo = {1 - place / 99.0, 0, place / 99.0});
    }
    const brume_light_desc *sun =
        SIZED(light_desc, .kind = BRUME_LIGHT_SUN, .intensity = 10, .direction = {1, 0, 0});
    set_option("volume_shadow_size", "32");
    set_option("volume_step_voxels", "3");
    light_every_pixel();
    add_light(sun);
    const brume_picture picture = shoot(4);
    assert_error("transmittance", transmittance_error(picture, &smoke, NULL), 0.02);
    double worst = 0;
    for (int row = 0; row < 5; row++) {
        const size_t pixel = pixel_at(smoke.puffs[row].center.x, smoke.puffs[row].center.y);
        const brume_dvec3 nits = scattered_by(&smoke, sun, sight_of(NULL, pixel));
        worst = worse_error(worse_error(worst, picture.linear[4 * pixel], nits.x),
                            picture.linear[4 * pixel + 2], nits.z);
    }
    assert_error("light", worst, 0.05);
    assert_null(strstr(messages.text, "volumes overlap"));
}

static void test_volumes_past_the_32nd_at_a_point_are_left_out_with_a_warning(void **state) {
    (void)state;
    const brume_grid block = add_block();
    for (int i = 0; i < 32; i++)
        VOLUME(.grid = block, .density = 1.0 / 32);
    assert_near(shoot(1).transmittance[MIDDLE], exp(-1), 0.01);
    assert_null(strstr(messages.text, "volumes overlap"));
    for (int i = 0; i < 8; i++)
        VOLUME(.grid = block, .density = 1.0 / 32);
    assert_near(shoot(1).transmittance[MIDDLE], exp(-1), 0.01);
    assert_contains(messages.text, "more than 32 volumes overlap");
}

static void test_more_than_4096_volumes_are_refused(void **state) {
    (void)state;
    const brume_grid block = add_block();
    const brume_id first = VOLUME(.grid = block, .density = 1);
    for (int i = 0; i < 4096; i++)
        VOLUME(.grid = block, .density = 1, .transform = {.position = {2.0 * (4095 - i), 0, -2}});
    REFUSED(brume_view_render(context, view, SIZED(frame_desc)), BRUME_ERROR_LIMIT, "4096");
    destroy(first);
    assert_near(shoot(1).transmittance[MIDDLE], exp(-1), 0.01);
}

/* Each rod fills one column of pixels: one stands before the slab, and one half way through it. */
static void test_quads_that_share_a_march_keep_their_edges(void **state) {
    (void)state;
    const size_t before = 8, within = 21;
    SMOKE(.density = 1, .transform = {.scale = {4, 4, 1}});
    SQUARE(MATTE(), .position = {pixel_center(before).x, 0, 0.8}, .scale = {1.0 / SIDE, 2, 1});
    SQUARE(MATTE(), .position = {pixel_center(within).x, 0, 0}, .scale = {1.0 / SIDE, 2, 1});
    set_option("temporal_antialiasing", "false");
    set_option("full_rate_rows", "0");
    const brume_picture picture = shoot_settled(2);
    double worst = 0;
    for (size_t pixel = 0; pixel < SIDE * SIDE; pixel++) {
        const size_t column = pixel % SIDE;
        worst = worse_error(worst, picture.transmittance[pixel],
                            exp(column == before   ? 0
                                : column == within ? -0.5
                                                   : -1));
    }
    /* The rest is the noise of a single march. */
    assert_error("a march for four pixels", worst, 0.05);
}

int run_volume_tests(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(test_every_bit_depth_gives_the_integral_of_a_puff),
        STAGE_TEST(test_skipping_empty_space_changes_nothing),
        STAGE_TEST(test_the_nanovdb_baseline_matches_the_bricks),
        STAGE_TEST(test_the_march_starts_at_the_eye_and_ends_at_the_surface),
        STAGE_TEST(test_the_layers_show_smoke_before_the_sky_and_a_far_wall),
        STAGE_TEST(test_a_thin_dense_sheet_has_no_holes),
        STAGE_TEST(test_quads_that_share_a_march_keep_their_edges),
        STAGE_TEST(test_overlapping_volumes_add),
        STAGE_TEST(test_eight_volumes_mix_at_one_point),
        STAGE_TEST(test_500_volumes_may_lie_one_behind_another),
        STAGE_TEST(test_volumes_past_the_32nd_at_a_point_are_left_out_with_a_warning),
        STAGE_TEST(test_more_than_4096_volumes_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
