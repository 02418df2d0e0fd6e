/* The views of lights, cascades, froxels and layers. The counts run from black through red. */
#include "stage.h"

static void test_the_lights_view_counts_the_lamps_of_each_cluster(void **state) {
    (void)state;
    set_option("size", "128x32");
    set_option("view", "lights");
    SQUARE(MATTE(), .scale = {4, 1, 1});
    for (int i = 0; i < 9; i++)
        LIGHT(.position = {i < 6 ? -3 : 3, 0, 0.1}, .range_m = 0.3, .no_opaque_shadows = true);
    brume_picture picture = shoot(1);
    const double one_lamp = picture.linear[4 * 16] / 6;
    assert_true(one_lamp > 0);
    assert_near(picture.linear[4 * 48], 0, 0);
    assert_near(picture.linear[4 * 112], 3 * one_lamp, 1e-3);
    set_option("light_clusters", "false");
    assert_near(shoot(1).linear[4 * 48], 9 * one_lamp, 1e-3);
}

static void test_the_layers_view_counts_the_layers_before_the_surface(void **state) {
    (void)state;
    set_option("view", "layers");
    const brume_material veil = MATTE(.alpha = BRUME_ALPHA_BLEND, .opacity = 0.2);
    SQUARE(MATTE(), .position = {0});
    SQUARE(veil, .position = {0, 0, -1});
    for (int i = 1; i <= 3; i++)
        SQUARE(veil, .position = {0.5 * i, 0, i});
    const brume_picture picture = shoot(1);
    const double one_layer = red_at(picture, -0.25, 0);
    assert_true(one_layer > 0);
    for (int count = 0; count < 4; count++)
        assert_near(red_at(picture, 0.5 * count - 0.75, 0), count * one_layer, 1e-3);
}

static size_t count_changes_down(brume_picture picture) {
    size_t count = 0;
    for (size_t row = 1; row < SIDE; row++)
        count +=
            fabsf(picture.linear[4 * SIDE * row] - picture.linear[4 * SIDE * (row - 1)]) > 1e-3;
    return count;
}

static void test_the_froxels_view_shows_tiles_and_slices(void **state) {
    (void)state;
    set_option("view", "froxels");
    set_option("fog_tile_size", "2");
    const brume_id wall = SQUARE(MATTE(), .scale = {9, 9, 9});
    assert_int_equal(count_changes_down(shoot(1)), 0);
    FOG(.bounds_min = {-2, -2, -3}, .bounds_max = {2, 2, 4});
    assert_int_equal(count_changes_down(shoot(1)), SIDE / 2 - 1);
    MUST(brume_object_move(context, wall, &AT(.rotation = {70}, .scale = {9, 9, 9})));
    assert_in_range(count_changes_down(shoot(1)), SIDE - 4, SIDE - 1);
}

static void test_the_cascades_view_shows_maps_and_their_shadows(void **state) {
    (void)state;
    set_option("view", "cascades");
    set_option("shadow_atlas_size", "512");
    SQUARE(MATTE(), .position = {0});
    SQUARE(MATTE(), .position = {0, 1, 12});
    assert_int_equal(count_changes_down(shoot(1)), 0);
    SUN(1, 0, 0, -1);
    const brume_picture picture = shoot(1);
    assert_true(red_at(picture, 0, 0.5) < 0.5 * red_at(picture, 0, -0.5));
}

int run_debug_view_tests(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(test_the_lights_view_counts_the_lamps_of_each_cluster),
        STAGE_TEST(test_the_layers_view_counts_the_layers_before_the_surface),
        STAGE_TEST(test_the_froxels_view_shows_tiles_and_slices),
        STAGE_TEST(test_the_cascades_view_shows_maps_and_their_shadows),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
