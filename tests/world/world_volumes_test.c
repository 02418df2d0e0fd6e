/* Placing volumes, and the look of their smoke. */
#include "grids.h"

enum {
    SIDE = 16
};

static brume_grid add_cube(float value) {
    static float values[SIDE * SIDE * SIDE];
    for (size_t index = 0; index < BRUME_COUNT(values); index++)
        values[index] = value;
    const brume_grid_desc desc = {.counts = {SIDE, SIDE, SIDE},
                                  .values = values,
                                  .voxel_size = {0.5, 0.5, 0.5},
                                  .origin = {10, 0, 0}};
    brume_grid grid;
    MUST(brume_world_add_grid(world, &desc, &grid, &error));
    return grid;
}

static void values_fall_to_zero_one_voxel_out(void **state) {
    (void)state;
    brume_extent extent;
    MUST(brume_world_measure(world, add_volume((brume_volume_desc){.grid = add_cube(1)}).id,
                             &extent, &error));
    assert_near(extent.min[0], 9.5, 1e-9);
    assert_near(extent.max[0], 18, 1e-9);
}

static void a_volume_is_fitted_and_stood(void **state) {
    (void)state;
    add_volume((brume_volume_desc){.grid = add_cube(1),
                                   .density = 3,
                                   .fit = {.size_m = {0, 2, 0}, .stand = true},
                                   .transform.position = {0, 5, 0}});
    assert_point(snapshot_now()->bounds.min, -1, 5, -1, 1e-9);
    assert_point(snapshot_now()->bounds.max, 1, 7, 1, 1e-9);
    assert_near(snapshot_now()->volumes[0].extinction_per_m, 3, 0);
}

static void the_default_density_looks_the_same_at_any_size_and_value(void **state) {
    (void)state;
    add_volume((brume_volume_desc){.grid = add_cube(1)});
    add_volume((brume_volume_desc){.grid = add_cube(64), .fit.units_m = 100});
    const brume_snapshot_volume *volumes = snapshot_now()->volumes;
    const double optical_depth = volumes[0].extinction_per_m * SIDE * 0.5;
    assert_in_range(optical_depth, 2, 8);
    assert_near(volumes[1].extinction_per_m * 64 * SIDE * 50, optical_depth, 0.05);
}

static void what_cannot_be_seen_is_left_out(void **state) {
    (void)state;
    const brume_grid grid = add_cube(1);
    add_volume((brume_volume_desc){.grid = add_cube(0), .density = 1, .fit.size_m = {1, 1, 1}});
    add_volume((brume_volume_desc){.grid = grid, .transform.scale = {1, 0, 1}});
    add_volume((brume_volume_desc){.grid = grid, .literal = BRUME_FIELD_DENSITY});
    add_volume((brume_volume_desc){.grid = grid, .hidden = true});
    assert_int_equal(snapshot_now()->volume_count, 0);
}

static void both_lobes_and_multiple_scattering_reach_the_snapshot(void **state) {
    (void)state;
    const brume_grid grid = add_cube(1);
    add_volume((brume_volume_desc){.grid = grid});
    add_volume((brume_volume_desc){.grid = grid,
                                   .literal = BRUME_FIELD_MULTIPLE_SCATTERING,
                                   .anisotropy = 0.75,
                                   .second_anisotropy = -0.25,
                                   .second_lobe_share = 0.125});
    const brume_snapshot_volume *media = snapshot_now()->volumes;
    assert_true(media[0].multiple_scattering == 1 && media[0].second_lobe_share == 0);
    assert_true(media[1].multiple_scattering == 0 && media[1].second_lobe_share == 0.125);
    assert_true(media[1].anisotropy == 0.75 && media[1].second_anisotropy == -0.25);
    REFUSED(brume_world_add_volume(world,
                                   &(brume_volume_desc){.grid = grid, .second_lobe_share = 2},
                                   &(brume_volume){0}, &error),
            BRUME_ERROR_ARGUMENT, "second_lobe_share");
}

static void a_color_grid_is_the_albedo_and_never_passes_one(void **state) {
    (void)state;
    const brume_grid grid = add_grid((brume_grid_desc){
        .counts = {1, 1, 1}, .values = (const float[]){1}, .colors = (const float[]){2, 1, 0}});
    add_volume((brume_volume_desc){.grid = grid});
    add_volume((brume_volume_desc){.grid = grid, .ignores_colors = true});
    const brume_snapshot_volume *media = snapshot_now()->volumes;
    assert_true(media[0].is_colored && !media[1].is_colored);
    assert_near(media[0].albedo.r, 0.5, 1e-3);
    assert_near(media[1].albedo.r, 0.97, 1e-6);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST(values_fall_to_zero_one_voxel_out),
        WORLD_TEST(a_volume_is_fitted_and_stood),
        WORLD_TEST(the_default_density_looks_the_same_at_any_size_and_value),
        WORLD_TEST(what_cannot_be_seen_is_left_out),
        WORLD_TEST(both_lobes_and_multiple_scattering_reach_the_snapshot),
        WORLD_TEST(a_color_grid_is_the_albedo_and_never_passes_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
