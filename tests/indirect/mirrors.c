/* A mirror at z = 0 against the direct view of what stands behind the camera. Scenes are the same
 * on both sides of x = 0, so the two pictures should be equal. */
#include "rooms.h"

static void look_along_z(double sign) {
    LOOK(.projection = BRUME_PROJECTION_ORTHOGRAPHIC, .position = {0, 0, 0.5},
         .target = {0, 0, 0.5 + sign}, .height_m = 2);
}

static brume_texture add_speckles(void) {
    enum {
        TEXELS = 24
    };
    uint8_t rgba[TEXELS][TEXELS][4];
    uint64_t random = 1;
    for (int y = 0; y < TEXELS; y++)
        for (int x = 0; x < TEXELS / 2; x++)
            for (int channel = 0; channel < 4; channel++)
                rgba[y][x][channel] = rgba[y][TEXELS - 1 - x][channel] =
                    channel == 3 ? 255 : (uint8_t)(80 + 175 * random_unit(&random));
    return add_texture(SIZED(texture_desc, .width = TEXELS, .height = TEXELS, .rgba = rgba[0][0]));
}

/* A voxel would show as a few pixels that err together. */
static double worst_block(brume_picture picture, const float *expected) {
    brume_picture direct = picture;
    direct.linear = expected;
    double worst = 0;
    for (uint32_t y = 0; y < picture.height; y += 4)
        for (uint32_t x = 0; x < picture.width; x += 4)
            worst = worse_error(worst, block_red(picture, x, y, 4), block_red(direct, x, y, 4));
    return worst;
}

/* A mirror's lobe blurs a little, so its pixels are held to those of a full path each. */
static void test_a_mirror_shows_a_detailed_wall_and_no_voxels(void **state) {
    (void)state;
    use_method("orca");
    set_option("temporal_antialiasing", "false");
    set_option("bounces", "1");
    SQUARE(WALL(.color_texture = add_speckles()), .position = {0, 0, 2}, .scale = {1.1, 1.1, 1});
    LIGHT(.position = {0, 1.6, 1}, .range_m = 100);
    look_along_z(1);
    const double direct_nits = mean_red(shoot(0));
    SQUARE(MIRROR(), .scale = {1.1, 1.1, 1});
    look_along_z(-1);
    set_option("gi", "path");
    float *traced = copy_linear(shoot_anew(0));
    set_option("gi", "orca");
    const brume_picture picture = shoot_anew(0);
    assert_error("its mean", worse_error(0, mean_red(picture), direct_nits), 0.01);
    assert_error("its pixels", difference(picture, 1, traced), 0.025);
    assert_error("its worst 4x4 pixels", worst_block(picture, traced), 0.1);
    free(traced);
}

static double middle_red(brume_picture picture) {
    return block_red(picture, 3 * SIDE / 8, 3 * SIDE / 8, SIDE / 4);
}

static void check_reflected(const char *what) {
    set_option("gi", "orca");
    SQUARE(MIRROR(), .scale = {1.1, 1.1, 1});
    look_along_z(1);
    const double direct = middle_red(shoot_anew(4));
    look_along_z(-1);
    MUST(brume_view_cut(context, view));
    assert_error(what, worse_error(0, middle_red(play(4)), direct), 0.1);
}

static void test_a_mirror_shows_dark_smoke_against_the_sky(void **state) {
    (void)state;
    set_sky(3);
    SMOKE(.density = 1.5, .literal = BRUME_FIELD_ALBEDO, .transform = {.position = {0, 0, 2}});
    check_reflected("dark smoke");
}

static void test_a_mirror_shows_lit_smoke(void **state) {
    (void)state;
    SUN(10, 0, -1, 0);
    SMOKE(.density = 1, .albedo = {0.5, 0.5, 0.5}, .transform = {.position = {0, 0, 2}});
    check_reflected("lit smoke");
}

static void test_a_mirror_shows_fire(void **state) {
    (void)state;
    SMOKE(.density = 1, .fire = BRUME_FIRE_DENSITY, .fire_range = {0, 1}, .fire_intensity = 50,
          .literal = BRUME_FIELD_ALBEDO, .fire_lights_nothing = true,
          .transform = {.position = {0, 0, 2}});
    check_reflected("fire");
}

int run_mirror_tests(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(test_a_mirror_shows_a_detailed_wall_and_no_voxels),
        STAGE_TEST(test_a_mirror_shows_dark_smoke_against_the_sky),
        STAGE_TEST(test_a_mirror_shows_lit_smoke),
        STAGE_TEST(test_a_mirror_shows_fire),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
