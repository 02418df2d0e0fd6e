/* Textures on their pages, and what materials do with them. */
#include "stage.h"

#include <string.h>

static double decode_srgb(double byte) {
    const double value = byte / 255;
    return value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4);
}

/* Upright stripes of two texels, `period` texels apart. */
static brume_texture add_stripes(uint32_t width, uint32_t height, uint32_t period,
                                 const uint8_t texels[2][4], brume_texels kind) {
    uint8_t *rgba = brume_allocate((size_t)width * height, 4);
    for (size_t i = 0; i < (size_t)width * height; i++)
        memcpy(rgba + 4 * i, texels[i % width % period >= period / 2], 4);
    const brume_texture texture = add_texture(
        SIZED(texture_desc, .texels = kind, .width = width, .height = height, .rgba = rgba));
    free(rgba);
    return texture;
}

static const uint8_t black_and_white[2][4] = {{0, 0, 0, 255}, {255, 255, 255, 255}};

static void test_distant_detail_averages_in_linear_light(void **state) {
    (void)state;
    const brume_texture stripes = add_stripes(512, 512, 2, black_and_white, BRUME_TEXELS_COLOR);
    SQUARE(MATTE(.color_texture = stripes), .position = {0});
    const brume_picture picture = shoot(1);
    for (size_t i = pixel_at(-0.8, 0); i < pixel_at(0.8, 0); i++)
        assert_near(picture.albedo[3 * i], 0.5, 0.01);
}

static void test_stripes_along_a_slope_stay_sharp(void **state) {
    (void)state;
    const brume_texture stripes = add_stripes(32, 32, 4, black_and_white, BRUME_TEXELS_COLOR);
    SQUARE(MATTE(.color_texture = stripes), .rotation = {-82});
    assert_near(shoot(1).albedo[3 * MIDDLE], 0, 0.02);
    set_option("texture_taps", "1");
    assert_near(shoot(1).albedo[3 * MIDDLE], 0.5, 0.02);
}

static void test_a_repeating_texture_blends_across_its_edge(void **state) {
    (void)state;
    const brume_texture halves = add_stripes(4, 4, 4, black_and_white, BRUME_TEXELS_COLOR);
    SQUARE(MATTE(.color_texture = halves), .position = {0});
    const brume_picture picture = shoot(1);
    assert_near(picture.albedo[0], 0.4375, 0.02);
    assert_near(picture.albedo[3 * (SIDE - 1)], 0.5625, 0.02);
}

static void test_a_mask_cuts_both_surface_and_shadow(void **state) {
    (void)state;
    const uint8_t clear_and_solid[2][4] = {{255, 255, 255, 0}, {255, 255, 255, 255}};
    const brume_material leaf =
        MATTE(.alpha = BRUME_ALPHA_MASK,
              .color_texture = add_stripes(64, 64, 64, clear_and_solid, BRUME_TEXELS_COLOR));
    SQUARE(MATTE(), .scale = {2, 2, 2});
    SQUARE(leaf, .position = {0, 0.5, 1}, .scale = {0.8, 0.3, 1});
    SQUARE(leaf, .position = {-0.875, 0.875, 1}, .scale = {0.125, 0.125, 1});
    SUN(M_PI * sqrt(2), 0, -1, -1);
    const brume_picture picture = shoot(1);
    assert_near(picture.depth[pixel_at(-0.4, 0.5)], 10, 1e-4);
    assert_near(picture.depth[pixel_at(0.4, 0.5)], 9, 1e-4);
    assert_near(picture.depth[pixel_at(-0.9, 0.9)], 10, 1e-4);
    assert_near(picture.depth[pixel_at(-0.85, 0.9)], 9, 1e-4);
    assert_near(red_at(picture, -0.4, -0.5), 1, 1e-3);
    assert_near(red_at(picture, 0.4, -0.5), 0, 0);
}

/* glTF's green points to the top of the texture, with or without tangents, mirrored or not. */
static void test_a_normal_map_leans_the_right_way(void **state) {
    (void)state;
    static const float normals[] = {0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1};
    static const float tangents[] = {1, 0, 0, 1, 1, 0, 0, 1, 1, 0, 0, 1, 1, 0, 0, 1};
    const uint8_t lean[2][4] = {{166, 191, 231, 255}, {166, 191, 231, 255}};
    brume_part_desc part =
        square_part(MATTE(.normal_texture = add_stripes(4, 4, 2, lean, BRUME_TEXELS_NORMAL)));
    part.normals = normals;
    for (int i = 0; i < 4; i++) {
        const double mirror = i % 2 ? -1 : 1;
        part.tangents = i < 2 ? tangents : NULL;
        const brume_id square = add_part(part, AT(.scale = {mirror, 1, 1}));
        const float *normal = shoot(1).normal + 3 * MIDDLE;
        assert_near(normal[0], 0.3 * mirror, 0.015);
        assert_near(normal[1], 0.5, 0.015);
        MUST(brume_object_destroy(context, square));
    }
}

/* They arrive in two lots, so that the pages are outgrown. */
static void test_two_thousand_textures_of_mixed_sizes(void **state) {
    (void)state;
    const int columns = 50, rows = 40;
    set_option("size", "50x40");
    LOOK(.projection = BRUME_PROJECTION_ORTHOGRAPHIC, .position = {0, 0, 10}, .height_m = rows);
    for (int i = 0; i < columns * rows; i++) {
        const int row = i / columns;
        const uint8_t texels[2][4] = {{5 * (i % columns), 6 * row, 0, 255}};
        const uint32_t width = 1U << i % 7, height = 1U << i % 5;
        const brume_texture texture =
            add_stripes(width, height, 4 * width, texels, BRUME_TEXELS_COLOR);
        SQUARE(MATTE(.color_texture = texture), .scale = {0.5, 0.5, 1},
               .position = {i % columns - 24.5, 19.5 - row});
        if (i == 100)
            shoot(1);
    }
    const brume_picture picture = shoot(1);
    for (int i = 0; i < columns * rows; i++) {
        const int row = i / columns;
        assert_near(picture.albedo[3 * i], decode_srgb(5 * (i % columns)), 0.012);
        assert_near(picture.albedo[3 * i + 1], decode_srgb(6 * row), 0.012);
    }
}

int run_texture_tests(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(test_distant_detail_averages_in_linear_light),
        STAGE_TEST(test_stripes_along_a_slope_stay_sharp),
        STAGE_TEST(test_a_repeating_texture_blends_across_its_edge),
        STAGE_TEST(test_a_mask_cuts_both_surface_and_shadow),
        STAGE_TEST(test_a_normal_map_leans_the_right_way),
        STAGE_TEST(test_two_thousand_textures_of_mixed_sizes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
