/* The fluid solver, judged by its cells. */
#include "tank.h"

#include <math.h>
#include <string.h>

static const double BUOYANCY = 6;

/* The root of the sum of its squares, over the open cells. */
static double divergence_of(const tank_state *state) {
    double squares = 0;
    for (size_t cell = 0; cell < TANK_CELLS; cell++) {
        double outflow = 0;
        for (int axis = 0; axis < 3; axis++) {
            brume_ivec3 next = tank_place(cell);
            next.raw[axis]++;
            outflow += state->speeds[axis][tank_face(next)] -
                       state->speeds[axis][tank_face(tank_place(cell))];
        }
        squares += state->cells[cell].is_open * outflow * outflow;
    }
    return sqrt(squares);
}

/* What one step of lift would give gas at rest, if there were no pressure. */
static double divergence_of_lift(const tank_state *state) {
    static tank_state pushed;
    const double lift = BUOYANCY * TANK_STEP_SECONDS * TANK_STEP_SECONDS / TANK_VOXEL_M;
    memcpy(pushed.cells, state->cells, sizeof pushed.cells);
    memset(pushed.speeds, 0, sizeof pushed.speeds);
    for (size_t cell = 0; cell < TANK_CELLS; cell++) {
        if (tank_place(cell).y == 0)
            continue;
        const tank_cell own = state->cells[cell], below = state->cells[cell - TANK_SIDE];
        pushed.speeds[1][tank_face(tank_place(cell))] =
            (float)(own.is_open * below.is_open * lift * (own.heat + below.heat) / 2);
    }
    return divergence_of(&pushed);
}

static void test_pressure_cuts_divergence_a_hundredfold(void **state) {
    (void)state;
    BOX(MATTE(), .position = {0.2, 0.1, 0}, .scale = {0.5, 0.05, 0.6}, .rotation = {0, 0, 20});
    const uint32_t sides[] = {ALL_SIDES, BRUME_SIDE_MIN_Y};
    const brume_grid fluid = TANK(.buoyancy = BUOYANCY);
    EMITTER(.fluid = fluid, .position = {0, -0.5}, .radius_m = 0.3, .smoke = 1, .heat = 1);
    for (size_t index = 0; index < BRUME_COUNT(sides); index++) {
        retune_tank(fluid, *SIZED(fluid_desc, .buoyancy = BUOYANCY, .closed_sides = sides[index]));
        /* The first step has no earlier pressure to start from. */
        const tank_state *cells = tank_at_step(1);
        assert_error("from rest", divergence_of(cells) / divergence_of_lift(cells), 0.01);
        cells = tank_at_step(30);
        assert_error("in full flow", divergence_of(cells) / divergence_of_lift(cells), 0.01);
    }
}

static void test_smoke_is_conserved_in_a_closed_box(void **state) {
    (void)state;
    BOX(MATTE(), .position = {0.2, 0.3, 0}, .scale = {0.4, 0.1, 0.4});
    const brume_grid fluid =
        TANK(.buoyancy = BUOYANCY, .vorticity = 5, .turbulence = 3, .closed_sides = ALL_SIDES);
    EMITTER(.fluid = fluid, .position = {0, -0.6}, .radius_m = 0.3, .smoke = 1, .heat = 1,
            .duration_seconds = 0.2);
    const double emitted = smoke_in(tank_at_step(10));
    const tank_state *cells = tank_at_step(100);
    assert_true(emitted > 100);
    assert_true(middle_of_smoke(cells).y > 0);
    assert_error("smoke after 90 steps", fabs(smoke_in(cells) / emitted - 1), 0.01);
}

/* A sheet with no thickness, and a jet that crosses four cells in a step. */
static void test_no_smoke_crosses_a_wall(void **state) {
    (void)state;
    SQUARE(MATTE(), .position = {0.2}, .rotation = {0, 80, 0}, .scale = {2, 2, 2});
    const brume_grid fluid = TANK(.vorticity = 5, .turbulence = 3, .buoyancy = BUOYANCY);
    EMITTER(.fluid = fluid, .position = {-0.3}, .radius_m = 0.25, .smoke = 1, .heat = 1,
            .velocity = {10});
    const tank_state *cells = tank_at_step(45);
    double near_side = 0, far_side = 0;
    for (size_t cell = 0; cell < TANK_CELLS; cell++) {
        const brume_dvec3 center = tank_center(cell);
        const double beyond_m =
            (center.x - 0.2) * sin(80 * M_PI / 180) + center.z * cos(80 * M_PI / 180);
        *(beyond_m > 0 ? &far_side : &near_side) += cells->cells[cell].smoke;
    }
    assert_true(near_side > 300);
    assert_true(far_side == 0);
}

static void test_a_grenade_fills_a_room_and_spills_through_its_door(void **state) {
    (void)state;
    const brume_material plaster = MATTE();
    for (int side = -1; side <= 1; side += 2)
        BOX(plaster, .position = {0.2, 0, 0.75 * side}, .scale = {0.04, 1.2, 0.45});
    BOX(plaster, .position = {0.2, 0.7}, .scale = {0.04, 0.6, 0.4});
    const brume_grid fluid = TANK(.buoyancy = 1, .vorticity = 5, .turbulence = 3,
                                  .closed_sides = ALL_SIDES & ~BRUME_SIDE_MAX_X);
    const brume_id grenade = EMITTER(.fluid = fluid, .radius_m = 0.2, .smoke = 1, .heat = 1,
                                     .outflow_speed = 2, .start_seconds = 0.3);
    MUST(brume_object_animate(context, grenade,
                              SIZED(track_desc, .field = BRUME_FIELD_POSITION, .key_count = 2,
                                    .times = (double[]){0, 0.3},
                                    .values = (double[]){0.6, -0.3, 0, -0.6, -0.7, 0.3})));
    assert_true(smoke_between(tank_at_step(10), 0.2, 1) == 0);
    const tank_state *cells = tank_at_step(150);
    size_t room_cells = 0, filled_cells = 0;
    double under_lintel = 0;
    for (size_t cell = 0; cell < TANK_CELLS; cell++) {
        const brume_dvec3 center = tank_center(cell);
        room_cells += center.x < 0;
        filled_cells += center.x < 0 && cells->cells[cell].smoke > 0.1;
        if (fabs(center.x - 0.2) < TANK_VOXEL_M / 2 && center.y < 0.1 && fabs(center.z) < 0.3)
            under_lintel += cells->cells[cell].smoke;
    }
    assert_error("the room's clear share", 1 - (double)filled_cells / (double)room_cells, 0.2);
    assert_true(under_lintel > 10);
    assert_near(smoke_between(cells, 0.2 - TANK_VOXEL_M / 2, 0.2 + TANK_VOXEL_M / 2), under_lintel,
                1e-6);
    assert_true(smoke_between(cells, 0.3, 1) > 100);
}

static double spread_along_x(const tank_state *cells) {
    const double middle = middle_of_smoke(cells).x;
    double sum = 0;
    for (size_t cell = 0; cell < TANK_CELLS; cell++)
        sum += cells->cells[cell].smoke * pow((tank_center(cell).x - middle) / TANK_VOXEL_M, 2);
    return sum / smoke_in(cells);
}

/* Plain interpolation half way between cells would add a quarter to the variance in each step. */
static void test_wind_carries_smoke_without_smearing_it(void **state) {
    (void)state;
    const int steps = 16;
    const double speed = 0.5 * TANK_VOXEL_M / TANK_STEP_SECONDS;
    const brume_grid fluid = TANK(.wind = {speed});
    EMITTER(.fluid = fluid, .position = {-0.4}, .radius_m = 0.3, .smoke = 1,
            .duration_seconds = TANK_STEP_SECONDS);
    const tank_state *cells = tank_at_step(2);
    const double start_x = middle_of_smoke(cells).x, variance = spread_along_x(cells);
    cells = tank_at_step(2 + steps);
    assert_error(
        "lag", fabs((middle_of_smoke(cells).x - start_x) / (steps * TANK_STEP_SECONDS * speed) - 1),
        0.06);
    assert_error("smearing", (spread_along_x(cells) - variance) / (0.25 * steps), 0.5);
}

/* A ball of light gas starts to rise at two thirds of its lift, since it must push air aside. */
static void test_a_hot_ball_rises_as_theory_says(void **state) {
    (void)state;
    const brume_grid fluid = TANK(.buoyancy = BUOYANCY);
    EMITTER(.fluid = fluid, .radius_m = 0.3, .smoke = 1, .heat = 1);
    const brume_ivec3 middle = {{TANK_SIDE / 2, TANK_SIDE / 2, TANK_SIDE / 2}};
    const double speed =
        tank_at_step(1)->speeds[1][tank_face(middle)] * TANK_VOXEL_M / TANK_STEP_SECONDS;
    assert_error("rise", fabs(speed / (2.0 / 3 * BUOYANCY * TANK_STEP_SECONDS) - 1), 0.03);
}

static void test_fuel_burns_only_where_it_is_lit(void **state) {
    (void)state;
    const brume_grid fluid = TANK(.burn_rate = 3, .burn_heat = 1.5, .soot = 0.4);
    for (int is_lit = 0; is_lit < 2; is_lit++)
        EMITTER(.fluid = fluid, .position = {is_lit - 0.5}, .radius_m = 0.3, .fuel = 1,
                .heat = 0.5 * is_lit, .duration_seconds = TANK_STEP_SECONDS);
    const size_t row = (size_t)TANK_SIDE / 2 * (TANK_SIDE + 1) * TANK_SIDE;
    const tank_state *cells = tank_at_step(6);
    const tank_cell cold = cells->cells[row + TANK_SIDE / 4],
                    lit = cells->cells[row + 3 * TANK_SIDE / 4];
    const double burnt = 3 * 6 * TANK_STEP_SECONDS;
    assert_near(cold.fuel, 1, 1e-4);
    assert_true(cold.smoke == 0);
    assert_near(lit.fuel, 1 - burnt, 1e-3);
    assert_near(lit.smoke, 0.4 * burnt, 1e-3);
    assert_near(lit.heat, 0.5 + 1.5 * burnt, 1e-3);
}

static void test_a_moving_wall_pushes_smoke(void **state) {
    (void)state;
    const brume_id paddle = BOX(MATTE(), .scale = {0.1, 0.6, 0.6});
    MUST(brume_object_animate(context, paddle,
                              SIZED(track_desc, .field = BRUME_FIELD_POSITION, .key_count = 2,
                                    .times = (double[]){0, 0.5},
                                    .values = (double[]){-0.7, 0, 0, -0.1, 0, 0})));
    EMITTER(.fluid = TANK(), .position = {-0.1}, .radius_m = 0.2, .smoke = 1,
            .duration_seconds = TANK_STEP_SECONDS);
    const double emitted = smoke_in(tank_at_step(1));
    for (int step = 2; step < 15; step++)
        tank_at_step(step);
    const tank_state *cells = tank_at_step(15);
    assert_true(middle_of_smoke(cells).x > 0.1);
    assert_error("smoke lost to the paddle", fabs(smoke_in(cells) / emitted - 1), 0.05);
}

int run_fluid_flow_tests(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(test_pressure_cuts_divergence_a_hundredfold),
        STAGE_TEST(test_smoke_is_conserved_in_a_closed_box),
        STAGE_TEST(test_no_smoke_crosses_a_wall),
        STAGE_TEST(test_a_grenade_fills_a_room_and_spills_through_its_door),
        STAGE_TEST(test_wind_carries_smoke_without_smearing_it),
        STAGE_TEST(test_a_hot_ball_rises_as_theory_says),
        STAGE_TEST(test_fuel_burns_only_where_it_is_lit),
        STAGE_TEST(test_a_moving_wall_pushes_smoke),
    };
    return cmocka_run_group_tests_name("fluid flow", tests, NULL, NULL);
}
