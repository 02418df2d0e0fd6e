/* Fluids as volumes: what frames show of them, and what is baked. */
#include "tank.h"

#include <math.h>
#include <string.h>

static brume_grid add_plume(void) {
    const brume_grid fluid =
        TANK(.buoyancy = 6, .vorticity = 5, .turbulence = 3, .closed_sides = ALL_SIDES);
    EMITTER(.fluid = fluid, .position = {0, -0.6}, .radius_m = 0.3, .smoke = 1, .heat = 1);
    return fluid;
}

/* Over the whole view, in which the cells' depths must add up to the same. */
static double mean_optical_depth(brume_picture picture) {
    double sum = 0;
    for (size_t pixel = 0; pixel < (size_t)SIDE * SIDE; pixel++)
        sum -= logf(picture.transmittance[pixel]);
    return sum / (SIDE * SIDE);
}

static void test_frames_march_the_simulated_smoke(void **state) {
    (void)state;
    add_plume();
    const double density = 2, view_area = 4;
    const double expected = density * smoke_in(tank_at_step(15)) * pow(TANK_VOXEL_M, 3) / view_area;
    assert_error("optical depth", fabs(mean_optical_depth(shoot(8)) / expected - 1), 0.03);
}

static void test_a_fluid_shadows_surfaces(void **state) {
    (void)state;
    SQUARE(MATTE(), .position = {0, 0, -1.5}, .scale = {4, 4, 4});
    SUN(M_PI, 0, 0, -1);
    EMITTER(.fluid = TANK(), .radius_m = 0.5, .smoke = 1);
    LOOK(.projection = BRUME_PROJECTION_ORTHOGRAPHIC, .position = {0, 0, -1.2},
         .target = {0, 0, -2}, .height_m = 2);
    tank_at_step(1);
    const brume_picture picture = shoot(8);
    assert_near(red_at(picture, 0, 0) / red_at(picture, 0.9, 0.9), exp(-2), 0.03);
}

static void test_a_moment_is_the_same_however_it_is_reached(void **state) {
    (void)state;
    static tank_state jumped;
    add_plume();
    jumped = *tank_at_step(20);
    for (int step = 3; step < 20; step += 4)
        tank_at_step(step);
    assert_memory_equal(tank_at_step(20)->cells, jumped.cells, sizeof jumped.cells);
}

static void test_live_frames_fall_behind_instead_of_waiting(void **state) {
    (void)state;
    add_plume();
    MUST(brume_scene_set_time(context, 1));
    MUST(brume_view_render(context, view, SIZED(frame_desc, .live = true, .discard = true)));
    brume_volume_info *info = SIZED(volume_info);
    MUST(brume_volume_describe(context, tank_volume, info));
    assert_near(info->lag_seconds, 1 - 2 * TANK_STEP_SECONDS, 1e-6);
    shoot(1);
    MUST(brume_volume_describe(context, tank_volume, info));
    assert_near(info->lag_seconds, 0, 1e-6);
}

static void test_a_fluid_runs_while_it_is_invisible(void **state) {
    (void)state;
    const brume_grid fluid = add_plume();
    MUST(brume_volume_update(context, tank_volume,
                             SIZED(volume_desc, .grid = fluid, .literal = BRUME_FIELD_DENSITY)));
    MUST(brume_simulate(context,
                        SIZED(simulate_desc, .output_path = scratch_path("start.bvol").text)));
    assert_true(smoke_in(tank_at_step(5)) > 100);
    assert_near(mean_optical_depth(shoot(1)), 0, 0);
    MUST(
        brume_volume_update(context, tank_volume, SIZED(volume_desc, .grid = fluid, .density = 2)));
    assert_true(mean_optical_depth(shoot(1)) > 0.02);
}

static void test_burning_fuel_glows_and_lights_the_scene(void **state) {
    (void)state;
    set_option("gi", "sky");
    SQUARE(MATTE(), .position = {0, 0, -1.2});
    const brume_grid fluid = TANK(.buoyancy = 3);
    MUST(brume_volume_update(context, tank_volume,
                             SIZED(volume_desc, .grid = fluid, .fire_intensity = 100)));
    EMITTER(.fluid = fluid, .position = {0, -0.3}, .radius_m = 0.25, .fuel = 1, .heat = 1);
    tank_at_step(8);
    const brume_picture picture = shoot(4);
    const double flame = red_at(picture, 0, -0.3), wall = red_at(picture, 0.8, 0.8);
    assert_true(flame > 20 && flame < 1000);
    assert_true(wall > 0.001 * flame && wall < 0.2 * flame);
}

static void assert_bake_looks_the_same(const char *name) {
    add_plume();
    const test_path path = scratch_path(name);
    MUST(brume_simulate(context, SIZED(simulate_desc, .output_path = path.text, .first_frame = 10,
                                       .frame_count = 3, .fps = 20)));
    set_sky(1);
    float *live = copy_linear(shoot_anew(8));
    destroy(tank_volume.id);
    assert_true(difference(shoot_anew(8), 1, live) > 0.03);

    brume_grid baked;
    MUST(brume_grid_create(context, SIZED(grid_desc, .path = path.text, .bits = 8), &baked));
    keep(baked.id);
    add_smoke(SIZED(volume_desc, .grid = baked, .density = 2, .albedo = {0.3, 0.3, 0.3}, .fps = 20,
                    .start_seconds = 0.5));
    assert_error(name, difference(shoot_anew(8), 1, live), 0.003);
    free(live);
}

static void test_a_baked_bvol_looks_the_same(void **state) {
    (void)state;
    assert_bake_looks_the_same("plume.bvol");
}

static void test_baked_vdb_files_look_the_same(void **state) {
    (void)state;
    assert_bake_looks_the_same("plume_####.vdb");
}

static void test_bad_fluids_are_refused(void **state) {
    (void)state;
    brume_grid grid;
    brume_emitter emitter;
    REFUSED(brume_simulate(context, SIZED(simulate_desc, .output_path = "none.bvol")),
            BRUME_ERROR_ARGUMENT, "fluid");
    REFUSED(brume_fluid_create(context, SIZED(fluid_desc, .resolution = 513), &grid),
            BRUME_ERROR_LIMIT, "resolution");
    REFUSED(brume_fluid_create(context, SIZED(fluid_desc, .buoyancy = NAN), &grid),
            BRUME_ERROR_ARGUMENT, "buoyancy");
    REFUSED(brume_emitter_create(context, SIZED(emitter_desc, .fluid = add_block()), &emitter),
            BRUME_ERROR_HANDLE, "not a fluid");
    add_plume();
    REFUSED(
        brume_simulate(context, SIZED(simulate_desc, .output_path = "two.vdb", .frame_count = 2)),
        BRUME_ERROR_ARGUMENT, "####");
    MUST(brume_scene_set_time(context, 1e6));
    REFUSED(brume_view_render(context, view, NULL), BRUME_ERROR_LIMIT, "steps");
}

int run_fluid_picture_tests(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(test_frames_march_the_simulated_smoke),
        STAGE_TEST(test_a_fluid_shadows_surfaces),
        STAGE_TEST(test_a_moment_is_the_same_however_it_is_reached),
        STAGE_TEST(test_live_frames_fall_behind_instead_of_waiting),
        STAGE_TEST(test_a_fluid_runs_while_it_is_invisible),
        STAGE_TEST(test_burning_fuel_glows_and_lights_the_scene),
        STAGE_TEST(test_a_baked_bvol_looks_the_same),
        STAGE_TEST(test_baked_vdb_files_look_the_same),
        STAGE_TEST(test_bad_fluids_are_refused),
    };
    return cmocka_run_group_tests_name("fluid pictures", tests, NULL, NULL);
}
