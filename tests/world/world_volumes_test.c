/* Placing and playing volumes. */
#include "base/file.h"
#include "fixture.h"
#include "format/bvol_writer.h"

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

static brume_volume add_volume(brume_volume_desc desc) {
    brume_volume volume;
    MUST(brume_world_add_volume(world, &desc, &volume, &error));
    return volume;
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

static bool append(void *writer, brume_bytes bytes, brume_error *unused) {
    (void)unused;
    brume_write_bytes(writer, bytes.data, bytes.size);
    return true;
}

/* Frame k is one voxel of the value k + 1. */
static brume_grid add_counting_grid(int frame_count, double fps) {
    brume_writer bytes = {0};
    brume_bvol_writer *writer = brume_bvol_writer_create(
        &(brume_bvol_writer_desc){.frames_per_second = fps,
                                  .channels[BRUME_CHANNEL_DENSITY].bits = 8,
                                  .write = append,
                                  .user = &bytes});
    for (int frame = 0; frame < frame_count; frame++) {
        brume_voxel_channel channels[BRUME_CHANNEL_COUNT] = {
            {.volume_from_voxel = brume_affine_identity()}};
        MUST(brume_voxel_grid_create((brume_voxel_box){0}, channels->components, &error));
        *brume_voxel_grid_edit(channels->components, (brume_ivec3){0}) = frame + 1;
        MUST(brume_bvol_writer_add(writer, channels, 1, &error));
        brume_voxel_channel_free(channels);
    }
    MUST(brume_bvol_writer_finish(writer, &error));
    brume_bvol_writer_destroy(writer);
    const test_path path = scratch_path("counting.bvol");
    MUST(brume_file_write(path.text, brume_writer_bytes(&bytes), &error));
    free(bytes.items);
    brume_grid grid;
    MUST(brume_world_add_grid(world, &(brume_grid_desc){.path = path.text}, &grid, &error));
    return grid;
}

static double frame_shown(double seconds, uint32_t volume) {
    return snapshot_at(seconds)->volumes[volume].frame->channels[BRUME_CHANNEL_DENSITY].max_value -
           1;
}

static void the_right_frame_shows_at_the_right_time(void **state) {
    (void)state;
    const brume_grid grid = add_counting_grid(60, 25);
    add_volume((brume_volume_desc){.grid = grid});
    add_volume((brume_volume_desc){.grid = grid, .fps = 24});
    add_volume((brume_volume_desc){.grid = grid, .fps = 30, .start_seconds = 1, .loop = true});
    for (int frame = 0; frame < 60; frame++) {
        assert_near(frame_shown(frame / 25.0, 0), frame, 0.1);
        assert_near(frame_shown(frame / 24.0, 1), frame, 0.1);
        assert_near(frame_shown(frame / 30.0, 2), (frame + 30) % 60, 0.1);
    }
    assert_near(frame_shown(-1, 0), 0, 0.1);
    assert_near(frame_shown(1e6, 0), 59, 0.1);
    const brume_snapshot_volume *volumes = snapshot_now()->volumes;
    assert_int_equal(volumes[0].frame_serial, volumes[1].frame_serial);
    assert_int_not_equal(volumes[0].frame_serial, volumes[2].frame_serial);
    assert_near(brume_world_measure_all(world).duration_seconds, 3, 1e-12);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST(values_fall_to_zero_one_voxel_out),
        WORLD_TEST(a_volume_is_fitted_and_stood),
        WORLD_TEST(the_default_density_looks_the_same_at_any_size_and_value),
        WORLD_TEST(what_cannot_be_seen_is_left_out),
        WORLD_TEST(the_right_frame_shows_at_the_right_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
