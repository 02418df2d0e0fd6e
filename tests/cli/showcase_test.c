/* The showcase is also the headline benchmark, so it must stay as heavy as the manual says. */
#include "api/context.h"
#include "api/fixture.h"
#include "cli/demo/demo.h"
#include "format/brick.h"

static const brume_snapshot *snapshot_at(double seconds) {
    brume_error error;
    MUST(brume_scene_set_time(context, seconds));
    const brume_snapshot *snapshot = brume_world_snapshot(context->world, &error);
    assert_succeeds(snapshot, error);
    return snapshot;
}

static void assert_geometry_is_heavy(const brume_snapshot *snapshot) {
    uint64_t triangle_count = 0;
    for (uint32_t index = 0; index < snapshot->placement_count; index++)
        triangle_count += snapshot->meshes[snapshot->placements[index].mesh].data->triangle_count;
    print_message("%u parts, %.1f million triangles\n", snapshot->placement_count,
                  (double)triangle_count / 1e6);
    assert_true(snapshot->placement_count >= 50000);
    assert_true(triangle_count >= 20000000);
}

static void assert_lights_are_many(const brume_snapshot *snapshot) {
    uint32_t count = 0;
    for (uint32_t index = 0; index < snapshot->light_count; index++)
        count += !(snapshot->lights[index].flags & BRUME_SNAPSHOT_NO_OPAQUE_SHADOWS);
    print_message("%u shadowed lights\n", count);
    assert_true(count >= 200);
}

/* Between two frames of an animation, each volume is two media that are carried to that moment. */
static void assert_volumes_are_large_and_animated(const brume_snapshot *snapshot) {
    assert_int_equal(snapshot->volume_count, 2 * 4);
    for (uint32_t index = 0; index < snapshot->volume_count; index += 2) {
        const brume_snapshot_volume *medium = &snapshot->volumes[index];
        const brume_brick_grid *grid = &medium->frame->channels[medium->channel];
        const double brick_voxels = BRUME_BRICK_SPAN * BRUME_BRICK_SPAN * BRUME_BRICK_SPAN;
        const double voxels = brick_voxels * (double)brume_brick_grid_cell_count(grid);
        print_message("%.2f million voxels, %.2f million in bricks\n", voxels / 1e6,
                      brick_voxels * grid->brick_count / 1e6);
        assert_true(voxels >= 1e6);
        assert_true(medium->advection_seconds != 0);
    }
}

static void test_the_showcase_is_heavy(void **state) {
    (void)state;
    skip_if_sanitized();
    MUST(demo_build(context));
    const brume_snapshot *snapshot = snapshot_at(0.3);
    assert_geometry_is_heavy(snapshot);
    assert_lights_are_many(snapshot);
    assert_volumes_are_large_and_animated(snapshot);
    brume_extent *extent = SIZED(extent);
    MUST(brume_scene_measure(context, extent));
    assert_near(extent->duration_seconds, 20, 1e-6);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(test_the_showcase_is_heavy)};
    return cmocka_run_group_tests(tests, open_context, close_context);
}
