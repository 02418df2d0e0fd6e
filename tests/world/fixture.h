/* One world for each test, and short ways to fill it. */
#pragma once

#include "support/gltf_writer.h"
#include "world/world.h"

extern brume_world *world;
extern brume_error error;
extern captured_log messages;
extern brume_option_values options;

int open_world(void **state);
int close_world(void **state);
#define WORLD_TEST(function) cmocka_unit_test_setup_teardown(function, open_world, close_world)

#define MUST(call) assert_succeeds(call, error)
#define REFUSED(call, expected_code, part)                                                         \
    (assert_false(call), assert_int_equal(error.code, expected_code),                              \
     assert_contains(error.message, part))

/* Takes it on one core, so that what the world allows for each core is soon used up. */
const brume_snapshot *snapshot_on_one_core(void);

/* The box from the origin to that corner. */
brume_mesh add_box(float x, float y, float z);
brume_instance add_instance(brume_instance_desc desc);

/* Mesh 0 and accessor 0 hold the corners (0, 0, 0), (1, 0, 0) and (0, 1, 0). */
gltf_writer begin_triangle(void);
/* `members` go into the file's root. */
test_path save_with(gltf_writer *file, const char *name, const char *members);
/* It is ready. */
brume_model add_model(test_path path);

const brume_snapshot *snapshot_now(void);
const brume_snapshot *snapshot_at(double seconds);

/* A box around a placement in its pose, in the world. */
brume_box placed_bounds(const brume_snapshot *snapshot, uint32_t index);

#define assert_point(point, x, y, z, tolerance)                                                    \
    check_point((point), (brume_dvec3){{(x), (y), (z)}}, (tolerance), __FILE__, __LINE__)
void check_point(brume_dvec3 point, brume_dvec3 expected, double tolerance, const char *file,
                 int line);
