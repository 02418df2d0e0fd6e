/* The query for the light between two points, against closed forms. */
#include "grids.h"
#include "support/vdb_writer.h"

#include <math.h>

static double depth_between(brume_dvec3 from, brume_dvec3 to) {
    return -log(transmittance_between(from, to));
}

static void add_fog(brume_fog_desc desc) {
    MUST(brume_world_add_fog(world, &desc, &(brume_fog){0}, &error));
}

static brume_grid add_tiled_cube(void) {
    const test_path path = scratch_path("cube.vdb");
    VDB_WRITE(path.text, {"density", .last = {31, 31, 31}, .constant = 0.5});
    return add_grid_file(path);
}

static void a_cube_of_tiles_follows_beer_s_law_at_any_scale(void **state) {
    (void)state;
    add_volume((brume_volume_desc){.grid = add_tiled_cube(),
                                   .density = 0.25,
                                   .transform = {.position = {1e7, 0, 0}, .scale = {0.5, 1, 2}}});
    assert_near(depth_between(POINT(0, 9, 9), POINT(2e7, 9, 9)), 0.125 * 16, 0.002);
    assert_near(depth_between(POINT(1e7 + 3, 9, 99), POINT(1e7 + 3, 9, -9)), 0.125 * 64, 0.01);
    assert_near(depth_between(POINT(1e7 + 3, 2, 9), POINT(1e7 + 6, 6, 9)), 0.125 * 5, 1e-5);
    assert_near(depth_between(POINT(0, 40, 9), POINT(2e7, 40, 9)), 0, 0);
    assert_near(depth_between(POINT(1e7 + 3, 9, 9), POINT(1e7 + 3, 9, 9)), 0, 0);
}

static void fogs_follow_their_bounds_and_heights(void **state) {
    (void)state;
    add_fog((brume_fog_desc){.density = 0.5, .base_height_m = 1, .falloff_height_m = 2});
    assert_near(depth_between(POINT(0, -2, 0), POINT(0, 5, 0)), 0.5 * (3 + 2 * (1 - exp(-2))),
                1e-9);
    assert_near(depth_between(POINT(0, 3, 0), POINT(4, 3, 0)), 2 * exp(-1), 1e-9);
    add_fog((brume_fog_desc){.density = 1, .bounds_min = {1, 0, -1}, .bounds_max = {3, 9, 1}});
    assert_near(depth_between(POINT(4, 3, 0), POINT(0, 3, 0)), 2 + 2 * exp(-1), 1e-9);
}

static void media_add_and_each_kind_can_be_left_out(void **state) {
    (void)state;
    const brume_grid grid = add_tiled_cube();
    add_volume((brume_volume_desc){.grid = grid, .density = 0.5});
    add_volume((brume_volume_desc){.grid = grid, .density = 1, .fire = BRUME_FIRE_DENSITY});
    add_fog((brume_fog_desc){.density = 0.125});
    for (int kinds = 0; kinds < 4; kinds++) {
        const brume_transmittance_desc desc = {.from = {4, 4, 4},
                                               .to = {6, 4, 4},
                                               .ignores_volumes = kinds & 1,
                                               .ignores_fog = kinds & 2};
        double transmittance;
        MUST(brume_world_transmittance(world, &desc, &transmittance, &error));
        assert_near(-log(transmittance), (kinds & 1 ? 0 : 1.5) + (kinds & 2 ? 0 : 0.25), 1e-5);
    }
    REFUSED(brume_world_transmittance(world, &(brume_transmittance_desc){.to = {NAN}}, &(double){0},
                                      &error),
            BRUME_ERROR_ARGUMENT, "to is nan");
}

static double small_ball(brume_dvec3 point) {
    return fmax(1 - brume_dvec3_dot(point, point) / 9, 0);
}

static void a_ball_dims_alike_with_voxels_of_1_and_of_a_twentieth(void **state) {
    (void)state;
    const test_path path = scratch_path("ball.vdb");
    for (int reach = 3; reach <= 60; reach *= 20) {
        VDB_WRITE(path.text,
                  {"density", .first = {-reach, -reach, -reach}, .last = {reach, reach, reach},
                   .field = small_ball, .volume_from_voxel = vdb_voxels_of_size(3.0 / reach)});
        const brume_volume ball =
            add_volume((brume_volume_desc){.grid = add_grid_file(path), .density = 0.25});
        /* Straight lines between the voxels cut that much off the parabola. */
        const double chord_loss = 1.0 / (4 * reach * reach);
        assert_near(depth_between(POINT(0, 0, -9), POINT(0, 0, 9)), 1 - chord_loss, 0.025);
        MUST(brume_world_remove(world, ball.id, &error));
    }
}

static double dirty_ball(brume_dvec3 point) {
    if (point.y == 3 && point.z == 0)
        return point.x < 0 ? NAN : point.x == 0 ? 1e35 : -5;
    return 100 * fmax(1 - brume_dvec3_dot(point, point) / 64, 0);
}

static void dense_and_dirty_values_still_look_like_smoke(void **state) {
    (void)state;
    const test_path path = scratch_path("dirty.vdb");
    VDB_WRITE(path.text,
              {"density", .first = {-8, -8, -8}, .last = {8, 8, 8}, .field = dirty_ball});
    add_volume((brume_volume_desc){.grid = add_grid_file(path)});
    assert_near(depth_between(POINT(0, 0, -9), POINT(0, 0, 9)), 10, 5);
    assert_near(transmittance_between(POINT(7.5, 0, -9), POINT(7.5, 0, 9)), 0.6, 0.3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST(a_cube_of_tiles_follows_beer_s_law_at_any_scale),
        WORLD_TEST(fogs_follow_their_bounds_and_heights),
        WORLD_TEST(media_add_and_each_kind_can_be_left_out),
        WORLD_TEST(a_ball_dims_alike_with_voxels_of_1_and_of_a_twentieth),
        WORLD_TEST(dense_and_dirty_values_still_look_like_smoke),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
