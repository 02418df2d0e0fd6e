/* The sea's surface, its coast, and what floats on it. */
#include "fixture.h"

#include <math.h>

#define WATER(...) MUST(brume_world_set_water(world, &(brume_water_desc){__VA_ARGS__}, &error))

static brume_water_point water_at(double x, double z) {
    brume_water_point point;
    MUST(brume_world_water_at(world, x, z, &point, &error));
    return point;
}

/* Its top falls by 1 in 20 towards +X, and meets y = 0 at x = 0. */
static void add_beach(void) {
    add_instance((brume_instance_desc){
        .mesh = add_box(300, 10, 200),
        .transform.matrix = {1, -0.05, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -50, -7.5, -100, 1}});
}

static void waves_are_as_high_as_asked(void **state) {
    (void)state;
    enum {
        COUNT = 300
    };
    WATER(.wave_height_m = 2, .level_m = 7);
    double sum_m = 0, squares = 0;
    for (int i = 0; i < COUNT; i++) {
        const double rise_m = water_at(37.3 * i, 911 * sin(i)).height_m - 7;
        sum_m += rise_m;
        squares += rise_m * rise_m;
    }
    assert_near(sum_m / COUNT, 0, 0.1);
    assert_near(4 * sqrt(squares / COUNT), 2, 0.25);
}

static void the_normal_is_that_of_the_heights(void **state) {
    (void)state;
    WATER(.wave_height_m = 2);
    const brume_water_point point = water_at(3, 4);
    assert_near((water_at(3.04, 4).height_m - point.height_m) / 0.04,
                -point.normal[0] / point.normal[1], 0.01);
    assert_near((water_at(3, 4.04).height_m - point.height_m) / 0.04,
                -point.normal[2] / point.normal[1], 0.01);
}

static void wind_and_height_follow_from_each_other(void **state) {
    (void)state;
    WATER(.wind_speed = 10);
    assert_near(snapshot_now()->sea->settings.wave_height_m, 0.21 * 100 / 9.81, 1e-9);
    WATER(.wave_height_m = 0.21 * 25 / 9.81);
    assert_near(snapshot_now()->sea->settings.wind_speed, 5, 1e-9);
    WATER(.literal = BRUME_WATER_WAVE_HEIGHT, .level_m = -3);
    assert_near(water_at(1, 2).height_m, -3, 0);
}

static void the_coast_comes_from_the_ground(void **state) {
    (void)state;
    WATER(.wave_height_m = 0.5);
    assert_null(snapshot_now()->sea->coast.cells);
    add_beach();
    for (int x = -10; x <= 60; x += 35) {
        const brume_shore shore = brume_coast_at(&snapshot_now()->sea->coast, x, 0);
        assert_near(shore.depth_m, 0.05 * x, 0.02);
        assert_near(shore.distance_m, x, 0.5);
        assert_near(shore.openness, 1, 0.02);
    }
}

static double nearest_crest_m(double from_m, double span_m) {
    double crest_m = from_m, highest_m = -INFINITY;
    for (int step = 0; step <= 40; step++) {
        const double x = from_m + span_m * step / 40, height_m = water_at(x, 0).height_m;
        crest_m = height_m > highest_m ? x : crest_m;
        highest_m = fmax(height_m, highest_m);
    }
    return crest_m;
}

static void surf_runs_towards_the_beach_whatever_the_wind(void **state) {
    (void)state;
    add_beach();
    WATER(.wave_height_m = 0.05, .shore_waves = 12, .wind_direction = 0);
    const double before_m = nearest_crest_m(12, 24);
    snapshot_at(0.5);
    const double run_m = before_m - nearest_crest_m(before_m - 4, 8);
    assert_near(run_m / 0.5, sqrt(9.81 * 0.05 * before_m), 1.2);
}

static void an_instance_floats(void **state) {
    (void)state;
    WATER(.wave_height_m = 2);
    add_instance((brume_instance_desc){
        .mesh = add_box(0.1F, 0.1F, 0.1F), .floats = true, .transform.position = {5, 0, 6}});
    for (int seconds = 0; seconds < 3; seconds++) {
        const brume_affine placed = snapshot_at(seconds)->placements[0].world_from_mesh;
        const brume_water_point point = water_at(5, 6);
        assert_point(placed_bounds(snapshot_now(), 0).min, 5, point.height_m, 6, 0.08);
        assert_point(brume_affine_column(&placed, 1), point.normal[0], point.normal[1],
                     point.normal[2], 0.03);
    }
    MUST(brume_world_set_water(world, NULL, &error));
    assert_point(placed_bounds(snapshot_now(), 0).min, 5, 0, 6, 1e-6);
}

static void a_group_floats_where_its_members_are(void **state) {
    (void)state;
    WATER(.wave_height_m = 2);
    brume_group group;
    MUST(brume_world_add_group(world, &(brume_group_desc){.floats = true}, &group, &error));
    add_instance((brume_instance_desc){
        .mesh = add_box(0.1F, 0.1F, 0.1F), .group = group, .transform.position = {100, 0, 6}});
    assert_point(placed_bounds(snapshot_at(1), 0).min, 100, water_at(100, 6).height_m, 6, 0.08);
}

static void a_bridge_over_bottomless_water_is_no_land(void **state) {
    (void)state;
    WATER(.wave_height_m = 1);
    add_instance((brume_instance_desc){.mesh = add_box(40, 1, 20), .transform.position = {0, 20}});
    add_instance((brume_instance_desc){.mesh = add_box(1, 30, 1), .transform.position = {0, -10}});
    assert_true(brume_coast_at(&snapshot_now()->sea->coast, 20, 10).depth_m > 10);
}

static void presets_differ_and_give_way_to_what_is_given(void **state) {
    (void)state;
    double height_m = 0, absorption = 0;
    for (brume_water_preset preset = 0; preset <= BRUME_WATER_LAKE; preset++) {
        WATER(.preset = preset, .literal = BRUME_WATER_FOAM_COLOR);
        const brume_water_desc *water = &snapshot_now()->sea->settings;
        assert_true(water->wave_height_m != height_m && water->absorption[1] != absorption);
        assert_near(water->foam_color[0], 0, 0);
        height_m = water->wave_height_m;
        absorption = water->absorption[1];
    }
    WATER(.literal = BRUME_WATER_WIND_SPEED | BRUME_WATER_COLOR);
    assert_near(water_at(1, 2).height_m, 0, 0);
    assert_true(snapshot_now()->sea->settings.absorption[2] > 3);
}

static void bad_water_is_refused_and_changes_nothing(void **state) {
    (void)state;
    brume_water_point point;
    REFUSED(brume_world_water_at(world, 0, 0, &point, &error), BRUME_ERROR_ARGUMENT, "no water");
    WATER(.level_m = 1);
    REFUSED(brume_world_set_water(world, &(brume_water_desc){.wave_height_m = NAN}, &error),
            BRUME_ERROR_ARGUMENT, "wave_height");
    REFUSED(brume_world_set_water(world, &(brume_water_desc){.coast_max = {1, 0}}, &error),
            BRUME_ERROR_ARGUMENT, "coast");
    REFUSED(brume_world_water_at(world, INFINITY, 0, &point, &error), BRUME_ERROR_ARGUMENT, "x");
    assert_near(snapshot_now()->sea->settings.level_m, 1, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST(waves_are_as_high_as_asked),
        WORLD_TEST(the_normal_is_that_of_the_heights),
        WORLD_TEST(wind_and_height_follow_from_each_other),
        WORLD_TEST(the_coast_comes_from_the_ground),
        WORLD_TEST(surf_runs_towards_the_beach_whatever_the_wind),
        WORLD_TEST(an_instance_floats),
        WORLD_TEST(a_group_floats_where_its_members_are),
        WORLD_TEST(a_bridge_over_bottomless_water_is_no_land),
        WORLD_TEST(presets_differ_and_give_way_to_what_is_given),
        WORLD_TEST(bad_water_is_refused_and_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
