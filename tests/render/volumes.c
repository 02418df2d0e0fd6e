/* The march and the volumes' shadows. */
#include "stage.h"

enum {
    VOXELS = 40
};

/* From -0.5 to 0.5 on each axis. */
static brume_grid add_field(double (*field)(brume_dvec3), uint32_t bits) {
    static float values[VOXELS][VOXELS][VOXELS];
    const double size = 1.0 / VOXELS, first = size / 2 - 0.5;
    for (int z = 0; z < VOXELS; z++)
        for (int y = 0; y < VOXELS; y++)
            for (int x = 0; x < VOXELS; x++)
                values[z][y][x] = (float)field(
                    (brume_dvec3){{first + x * size, first + y * size, first + z * size}});
    brume_grid grid;
    MUST(brume_grid_create(context,
                           SIZED(grid_desc, .bits = bits, .counts = {VOXELS, VOXELS, VOXELS},
                                 .values = values[0][0], .voxel_size = {size, size, size},
                                 .origin = {first, first, first}),
                           &grid));
    return (brume_grid){keep(grid.id)};
}

static double solid(brume_dvec3 point) {
    (void)point;
    return 1;
}

static double puff(brume_dvec3 point) {
    return fmax(1 - brume_dvec3_dot(point, point) / (0.45 * 0.45), 0);
}

static brume_id add_volume(const brume_volume_desc *desc) {
    brume_volume volume;
    MUST(brume_volume_create(context, desc, &volume));
    return keep(volume.id);
}

#define VOLUME(...) add_volume(SIZED(volume_desc, __VA_ARGS__))

static void test_every_bit_depth_gives_the_integral_of_a_puff(void **state) {
    (void)state;
    for (uint32_t bits = 2; bits <= 8; bits *= 2) {
        const brume_id volume = VOLUME(.grid = add_field(puff, bits), .density = 2,
                                       .transform = {.rotation = {20, 30, 40}, .scale = {2, 2, 2}});
        const brume_picture picture = shoot(1);
        for (size_t i = 0; i < SIDE * SIDE; i++) {
            const double inside = fmax(1 - pow(brume_dvec3_length(pixel_center(i)) / 0.9, 2), 0);
            assert_near(picture.transmittance[i], exp(-2 * 1.2 * pow(inside, 1.5)),
                        bits == 2 ? 0.04 : 0.015);
        }
        MUST(brume_object_destroy(context, volume));
    }
}

static void test_skipping_empty_space_changes_nothing(void **state) {
    (void)state;
    VOLUME(.grid = add_field(puff, 4), .density = 5, .transform = {.rotation = {20, 30, 40}});
    SUN(10, 1, -1, 0);
    float *skipped = copy_linear(shoot(1));
    set_option("empty_space_skipping", "false");
    MUST(brume_view_cut(context, view));
    assert_near(difference(shoot(1), 1, skipped), 0, 1e-5);
    free(skipped);
}

static void test_the_march_starts_at_the_eye_and_ends_at_the_surface(void **state) {
    (void)state;
    VOLUME(.grid = add_field(solid, 4), .density = 0.1, .transform = {.scale = {4, 4, 40}});
    SQUARE(MATERIAL(.unlit = true), .position = {1, 0, 4});
    set_sky(1);
    const brume_picture picture = shoot(16);
    assert_near(red_at(picture, 0.5, 0), exp(-0.6), 0.002);
    assert_near(red_at(picture, -0.5, 0), exp(-3), 0.002);
    assert_near(picture.linear[4 * pixel_at(-0.5, 0) + 3], 1 - exp(-3), 0.002);
}

static void test_overlapping_volumes_add(void **state) {
    (void)state;
    const brume_grid cube = add_field(solid, 4);
    VOLUME(.grid = cube, .density = 0.5, .albedo = {1, 0, 0});
    VOLUME(.grid = cube, .density = 1, .albedo = {0, 0, 1});
    VOLUME(.grid = cube, .density = 0.25, .transform = {.position = {0, 0, -3}},
           .literal = BRUME_FIELD_ALBEDO);
    SUN(1, 1, 0, 0);
    const brume_picture picture = shoot(16);
    assert_near(picture.transmittance[MIDDLE], exp(-1.75), 0.002);
    /* Each lit point belongs to one volume, by chance, so only the mean has their ratio. */
    double red = 0, blue = 0;
    for (size_t i = 0; i < SIDE * SIDE; i++) {
        red += picture.linear[4 * i];
        blue += picture.linear[4 * i + 2];
    }
    assert_error("albedos", worse_error(0, blue / red, 2), 0.005);
    for (int i = 0; i < 7; i++)
        VOLUME(.grid = cube, .density = 0.1);
    shoot(1);
    assert_contains(messages.text, "more than 8 volumes overlap");
}

/* Lit from the side, the light at a depth is the same all along the view. */
static void test_a_slab_shadows_itself(void **state) {
    (void)state;
    const double density = 3, g = 0.3;
    VOLUME(.grid = add_field(solid, 4), .density = density, .albedo = {0.8, 0.8, 0.8},
           .anisotropy = g);
    SUN(10, 1, 0, 0);
    const brume_picture picture = shoot(16);
    const double phase = (1 - g * g) / (4 * M_PI * pow(1 + g * g, 1.5));
    double error = 0, total = 0;
    for (size_t pixel = pixel_at(-0.4, 0); pixel <= pixel_at(0.4, 0); pixel++) {
        const double expected =
            10 * exp(-density * (pixel_center(pixel).x + 0.5)) * 0.8 * phase * (1 - exp(-density));
        error += fabs(picture.linear[4 * pixel] - expected);
        total += expected;
    }
    assert_near(error / total, 0, 0.08);
}

static void test_smoke_and_surfaces_shadow_each_other(void **state) {
    (void)state;
    const brume_grid cube = add_field(solid, 4);
    VOLUME(.grid = cube, .density = 1, .transform = {.position = {0, 0, 20}});
    SQUARE(MATTE(), .position = {-1});
    VOLUME(.grid = cube, .density = 1,
           .transform = {.position = {0.8, 0, 0}, .scale = {0.4, 2, 1}});
    SQUARE(MATTE(), .position = {1.5, 1, 30});
    SUN(M_PI, 0, 0, -1);
    const brume_picture picture = shoot(16);
    assert_near(red_at(picture, -0.25, 0), exp(-1), 0.02);
    assert_near(red_at(picture, -0.8, 0), 1, 1e-3);
    assert_near(red_at(picture, 0.8, 0.5), 0, 0);
    assert_near(red_at(picture, 0.8, -0.5), 0.8 / 4 * (1 - exp(-2)) / 2, 0.015);
}

static void test_a_thin_puff_takes_the_sky_s_light(void **state) {
    (void)state;
    set_option("gi", "sky");
    set_sky(2);
    VOLUME(.grid = add_field(puff, 4), .density = 0.3, .albedo = {1, 0.5, 1});
    const brume_picture picture = shoot(4);
    const double stopped = 1 - picture.transmittance[MIDDLE];
    assert_near(picture.linear[4 * MIDDLE], 2, 0.01);
    assert_near(picture.linear[4 * MIDDLE + 1], 2 - stopped, 0.02);
}

int run_volume_tests(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(test_every_bit_depth_gives_the_integral_of_a_puff),
        STAGE_TEST(test_skipping_empty_space_changes_nothing),
        STAGE_TEST(test_the_march_starts_at_the_eye_and_ends_at_the_surface),
        STAGE_TEST(test_overlapping_volumes_add),
        STAGE_TEST(test_a_slab_shadows_itself),
        STAGE_TEST(test_smoke_and_surfaces_shadow_each_other),
        STAGE_TEST(test_a_thin_puff_takes_the_sky_s_light),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
