/* Frames on their way from the disk: memory, mips, and live viewers. */
#include "grids.h"
#include "support/vdb_writer.h"

#include <sched.h>
#include <stdio.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <unistd.h>

static long resident_kib(void) {
    long pages = 0;
    FILE *status = fopen("/proc/self/statm", "r");
    assert_int_equal(fscanf(status, "%*d %ld", &pages), 1);
    fclose(status);
    return pages * sysconf(_SC_PAGESIZE) / 1024;
}

typedef struct footprint {
    long frames_kib, process_kib; /* the most while it played */
} footprint;

static footprint play(test_path path, int frame_count) {
    const brume_grid grid = add_grid_file(path);
    const brume_volume volume = add_volume((brume_volume_desc){.grid = grid});
    footprint most = {0};
    for (int frame = 0; frame < frame_count; frame++) {
        assert_near(counted_frame(snapshot_at(frame / 24.0)->volumes), frame, frame / 500.0);
        const long process_kib = resident_kib();
        most.frames_kib =
            BRUME_MAX(most.frames_kib, (long)brume_world_streamed_bytes(world) / 1024);
        most.process_kib = BRUME_MAX(most.process_kib, process_kib);
    }
    MUST(brume_world_remove(world, volume.id, &error) &&
         brume_world_remove(world, grid.id, &error));
    assert_int_equal(brume_world_streamed_bytes(world), 0);
    print_message("%d frames: %ld KiB of frames, %ld KiB in all\n", frame_count, most.frames_kib,
                  most.process_kib);
    return most;
}

static void a_thousand_frames_play_in_the_memory_of_a_hundred(void **state) {
    (void)state;
    skip_if_sanitized();
    const test_path short_path = write_counting_file("100.bvol", 100, 15, 24);
    const test_path long_path = write_counting_file("1000.bvol", 1000, 15, 24);
    const footprint hundred = play(short_path, 100), thousand = play(long_path, 1000);
    assert_in_range(thousand.frames_kib, 1, hundred.frames_kib);
    struct stat file;
    assert_int_equal(stat(long_path.text, &file), 0);
    assert_in_range(thousand.process_kib, 0, hundred.process_kib + file.st_size / 4096);
}

static void instances_share_frames_also_through_separate_grids(void **state) {
    (void)state;
    const test_path path = write_counting_file("shared.bvol", 2, 15, 24);
    add_volume((brume_volume_desc){.grid = add_grid_file(path)});
    snapshot_now();
    const uint64_t bytes = brume_world_streamed_bytes(world);
    for (int copy = 1; copy < 500; copy++)
        add_volume((brume_volume_desc){.grid = add_grid_file(path), .density = copy});
    assert_ptr_equal(snapshot_now()->volumes[499].frame, snapshot_now()->volumes[0].frame);
    assert_int_equal(brume_world_streamed_bytes(world), bytes);
}

/* From that far before a cube that starts at z = -1, with a focal length of 100 pixels. */
static double voxel_size_from(double distance_m, double bias) {
    const brume_camera_data camera = {.world_from_camera =
                                          brume_affine_translation(POINT(0, 0, -1 - distance_m)),
                                      .fx = 100,
                                      .fy = 100};
    brume_world_set_viewer(
        world, &(brume_viewer){.camera = camera, .mip_bias = bias, .fire_lamp_count = 1});
    return snapshot_now()->volumes->frame->channels->volume_from_voxel.rows[0][0];
}

static void distance_and_bias_choose_the_mip_with_hysteresis(void **state) {
    (void)state;
    add_volume(
        (brume_volume_desc){.grid = add_grid_file(write_counting_file("far.bvol", 1, 32, 24))});
    assert_near(voxel_size_from(0, 0), 1, 0);
    const brume_snapshot near = *snapshot_now();
    const uint64_t serial = near.volumes->frame_serial;
    assert_near(voxel_size_from(210, 0), 1, 0);
    assert_int_equal(snapshot_now()->revision, near.revision);
    assert_near(voxel_size_from(250, 0), 2, 0);
    assert_int_not_equal(snapshot_now()->volumes->frame_serial, serial);
    assert_near(voxel_size_from(210, 0), 2, 0);
    assert_near(voxel_size_from(199, 0), 1, 0);
    assert_near(voxel_size_from(199, 1.5), 4, 0);
    assert_near(voxel_size_from(1e9, 0), 4, 0);
}

static void the_budget_holds_and_a_frame_past_it_is_drawn_coarser(void **state) {
    (void)state;
    add_volume(
        (brume_volume_desc){.grid = add_grid_file(write_counting_file("big.bvol", 8, 32, 24))});
    snapshot_now();
    options.volume_memory_bytes = brume_world_streamed_bytes(world) * 5 / 2;
    for (int frame = 0; frame < 8; frame++) {
        snapshot_at(frame / 24.0);
        assert_near(voxel_size_from(0, 0), 1, 0);
        assert_in_range(brume_world_streamed_bytes(world), 1, options.volume_memory_bytes);
    }
    options.volume_memory_bytes /= 5;
    assert_near(voxel_size_from(0, 0), 2, 0);
    assert_in_range(brume_world_streamed_bytes(world), 1, options.volume_memory_bytes);
    assert_contains(messages.text, "big.bvol: it is drawn at 1/2 of its resolution");
}

static void a_cube_of_1024_voxels_is_drawn_coarser_within_the_budget(void **state) {
    (void)state;
    const test_path path = scratch_path("huge.vdb");
    VDB_WRITE(path.text, {"density", .last = {1023, 1023, 1023}, .constant = 1});
    options.volume_memory_bytes = 4 << 20;
    add_volume((brume_volume_desc){.grid = add_grid_file(path), .density = 1.0 / 1024});
    assert_near(transmittance_between(POINT(500, 500, -9), POINT(500, 500, 1033)), exp(-1), 0.003);
    assert_in_range(brume_world_streamed_bytes(world), 1, options.volume_memory_bytes);
    assert_contains(messages.text, "huge.vdb: it is drawn at 1/4 of its resolution");
}

static void a_live_viewer_gets_the_nearest_frame_until_its_own_arrives(void **state) {
    (void)state;
    add_volume(
        (brume_volume_desc){.grid = add_grid_file(write_counting_file("live.bvol", 60, 1, 1))});
    brume_world_set_viewer(world, &(brume_viewer){.is_live = true, .fire_lamp_count = 1});
    assert_int_equal(snapshot_now()->volume_count, 0);
    while (!snapshot_now()->volume_count)
        sched_yield();
    assert_in_range(counted_frame(snapshot_at(30)->volumes), 0, 4);
    while (counted_frame(snapshot_now()->volumes) != 30)
        sched_yield();
    brume_world_set_viewer(world, &(brume_viewer){.fire_lamp_count = 1});
    assert_int_equal(counted_frame(snapshot_at(15)->volumes), 15);
}

static void playing_reads_ahead_and_a_still_does_not(void **state) {
    (void)state;
    add_volume(
        (brume_volume_desc){.grid = add_grid_file(write_counting_file("ahead.bvol", 60, 1, 1))});
    const uint64_t frame_bytes =
        brume_brick_grid_memory_bytes(snapshot_now()->volumes->frame->channels);
    assert_int_equal(brume_world_streamed_bytes(world), frame_bytes);
    snapshot_at(1);
    assert_int_equal(brume_world_streamed_bytes(world), 6 * frame_bytes);
}

static void a_damaged_frame_is_an_error_that_names_the_file(void **state) {
    (void)state;
    const test_path path = write_counting_file("damaged.bvol", 2, 1, 1);
    FILE *file = fopen(path.text, "r+b");
    assert_true(fseek(file, 40, SEEK_SET) == 0 && fputs("damage", file) >= 0 && fclose(file) == 0);
    add_volume((brume_volume_desc){.grid = add_grid_file(path)});
    REFUSED(brume_world_snapshot(world, &error), BRUME_ERROR_CORRUPT, "damaged.bvol: frame 0");
    assert_int_equal(counted_frame(snapshot_at(1)->volumes), 1);
}

/* As `cp` does. A mapped file would end the process here, with SIGBUS. */
static void a_file_that_is_rewritten_in_place_is_an_error(void **state) {
    (void)state;
    const test_path path = write_counting_file("rewritten.bvol", 40, 1, 24);
    add_volume((brume_volume_desc){.grid = add_grid_file(path)});
    assert_int_equal(counted_frame(snapshot_now()->volumes), 0);
    struct stat before;
    assert_true(stat(path.text, &before) == 0 && truncate(path.text, 0) == 0);
    MUST(brume_world_set_time(world, 1.5, &error));
    REFUSED(brume_world_snapshot(world, &error), BRUME_ERROR_FILE,
            "rewritten.bvol: the file has changed since it was opened");
    assert_int_equal(truncate(path.text, before.st_size), 0);
    MUST(brume_world_set_time(world, 0.75, &error));
    REFUSED(brume_world_snapshot(world, &error), BRUME_ERROR_FILE, "has changed");
}

static void a_file_that_is_removed_or_touched_plays_on(void **state) {
    (void)state;
    const test_path path = write_counting_file("removed.bvol", 40, 1, 24);
    add_volume((brume_volume_desc){.grid = add_grid_file(path)});
    assert_true(utimes(path.text, (struct timeval[2]){0}) == 0 && unlink(path.text) == 0);
    assert_int_equal(counted_frame(snapshot_at(1.5)->volumes), 36);
}

static void the_half_resolution_mip_of_real_smoke_takes_a_fifth(void **state) {
    (void)state;
    add_volume((brume_volume_desc){.grid = add_grid_file(shared_path("data/vdb/smoke.vdb"))});
    const double full_size = voxel_size_from(0, 0);
    const uint64_t full = brume_brick_grid_memory_bytes(snapshot_now()->volumes->frame->channels);
    assert_near(voxel_size_from(170, 0), 2 * full_size, 1e-9);
    const uint64_t half = brume_brick_grid_memory_bytes(snapshot_now()->volumes->frame->channels);
    print_message("%lu of %lu bytes\n", (unsigned long)half, (unsigned long)full);
    assert_in_range(half, 1, full / 5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST(a_thousand_frames_play_in_the_memory_of_a_hundred),
        WORLD_TEST(instances_share_frames_also_through_separate_grids),
        WORLD_TEST(distance_and_bias_choose_the_mip_with_hysteresis),
        WORLD_TEST(the_budget_holds_and_a_frame_past_it_is_drawn_coarser),
        WORLD_TEST(a_cube_of_1024_voxels_is_drawn_coarser_within_the_budget),
        WORLD_TEST(a_live_viewer_gets_the_nearest_frame_until_its_own_arrives),
        WORLD_TEST(playing_reads_ahead_and_a_still_does_not),
        WORLD_TEST(a_damaged_frame_is_an_error_that_names_the_file),
        WORLD_TEST(a_file_that_is_rewritten_in_place_is_an_error),
        WORLD_TEST(a_file_that_is_removed_or_touched_plays_on),
        WORLD_TEST(the_half_resolution_mip_of_real_smoke_takes_a_fifth),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
