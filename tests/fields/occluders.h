/* A viewer that wants occluders, and ways to read them. */
#pragma once

#include "world/fixture.h"

extern brume_viewer viewer;

int open_world_for_occluders(void **state);
#define OCCLUDER_TEST(function)                                                                    \
    cmocka_unit_test_setup_teardown(function, open_world_for_occluders, close_world)

const brume_snapshot *view_now(void);
uint32_t count_occluders(const brume_snapshot *snapshot);
uint32_t count_fields(const brume_snapshot *snapshot);
/* Of the slots that the snapshot itself changed. */
uint32_t count_changes(const brume_snapshot *snapshot);
/* To the nearest field. */
double field_distance_m(const brume_snapshot *snapshot, double x, double y, double z);

int run_kind_tests(void);
