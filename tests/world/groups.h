/* Groups of balls, and a viewer with budgets that waits for their levels. */
#pragma once

#include "fixture.h"

/* It looks along -Z at 1,000 pixels a radian, with budgets that do not bind. */
extern brume_viewer viewer;

int open_world_with_viewer(void **state);
#define GROUP_TEST(function)                                                                       \
    cmocka_unit_test_setup_teardown(function, open_world_with_viewer, close_world)

/* Of radius 1, with about 4 * rings * rings triangles. Tests share a store, so each takes its own
 * number of rings. */
brume_mesh add_ball(int rings);

typedef struct test_row {
    brume_group group;
    brume_instance last;
} test_row;

/* A group of copies that overlap along X. */
test_row add_row(brume_mesh mesh, int count, brume_group_desc desc);

const brume_snapshot *view_from(double z);
uint32_t transcode_count(void);
/* Of every placement in the latest snapshot. */
uint64_t drawn_triangles(void);
uint64_t serial_of(const brume_snapshot *snapshot, uint32_t placement);
const brume_material_data *material_of(const brume_snapshot *snapshot, uint32_t placement,
                                       uint32_t part);

int run_budget_tests(void);
