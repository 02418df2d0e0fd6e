/* Numbered files as the frames of one volume. */
#include "packing/fixture.h"

#include "base/file.h"
#include "base/sequence.h"
#include "store/store.h"

#include <stdio.h>

/* The frame holds one voxel, whose value is its number plus one. */
static void save_frame(const char *folder, const char *format, int number) {
    brume_error error;
    assert_succeeds(brume_folder_create(scratch_path(folder).text, &error), error);
    char name[64], path[128];
    snprintf(name, sizeof name, format, number);
    snprintf(path, sizeof path, "%s/%s", folder, name);
    VDB_WRITE(scratch_path(path).text, {"density", .constant = number + 1});
}

static void check_frames(const char *path, const int *numbers, uint32_t count) {
    const brume_bvol *volume = pack(scratch_path(path), NULL);
    assert_int_equal(volume->description.frame_count, count);
    for (uint32_t i = 0; i < count; i++)
        assert_near(smoke_at(load(volume, i, 0), 0, 0, 0), numbers[i] + 1, 1e-3);
}

static void every_spelling_plays_in_numeric_order(void **state) {
    (void)state;
    for (int i = 0; i < 3; i++) {
        save_frame("padded", "v2_%04d.vdb", 1001 + i);
        save_frame("bare", "puff.%d.vdb", 9 + i);
        save_frame("zero", "%03d.VDB", i);
    }
    const char *const spellings[] = {"padded/v2_####.vdb", "padded/v2_%04d.vdb",
                                     "padded/v2_$F4.vdb", "padded", "padded/"};
    for (size_t i = 0; i < BRUME_COUNT(spellings); i++)
        check_frames(spellings[i], (const int[]){1001, 1002, 1003}, 3);
    check_frames("bare/puff.####.vdb", (const int[]){9, 10, 11}, 3);
    check_frames("bare/puff.10.vdb", (const int[]){10}, 1);
    check_frames("zero", (const int[]){0, 1, 2}, 3);
}

static void a_gap_holds_the_frame_before_it(void **state) {
    (void)state;
    save_frame("gap", "a%d.vdb", 4);
    save_frame("gap", "a%d.vdb", 7);
    save_frame("gap", "other.vdb", 0);
    check_frames("gap", (const int[]){4, 4, 4, 7}, 4);
    captured_log messages;
    capture_log(&messages);
    brume_sequence sequence;
    brume_error error;
    assert_true(
        brume_sequence_find(scratch_path("gap").text, ".vdb", &messages.log, &sequence, &error));
    brume_sequence_free(&sequence);
    assert_contains(messages.text, "frame 5 is missing (2 in all)");
    assert_contains(messages.text, "leaving out 1 of 3 files");
}

static void bad_sequences_are_refused(void **state) {
    (void)state;
    save_frame("bad", "twice%d.vdb", 1);
    save_frame("bad", "twice%02d.vdb", 1);
    assert_refused(scratch_path("bad/twice#.vdb"), NULL, "are frame 1");
    assert_refused(scratch_path("bad/none#.vdb"), NULL, "no file matches");
    save_frame("bad", "long%d.vdb", 1);
    save_frame("bad", "long%d.vdb", 20240101);
    assert_refused(scratch_path("bad/long#.vdb"), NULL, "the limit is 1000000");
    save_frame("bad", "cut%d.vdb", 1);
    save_text("bad/cut2.vdb", "");
    assert_refused(scratch_path("bad/cut#.vdb"), NULL, "cut2.vdb: the file is empty");
}

static void the_frame_rate_is_stored(void **state) {
    (void)state;
    assert_near(PACK_GRIDS(NULL, {.constant = 1})->description.frames_per_second, 24, 0);
    assert_near(PACK_GRIDS("{\"fps\": 25}", {.constant = 1})->description.frames_per_second, 25, 0);
    assert_near(PACK_GRIDS("{\"fps\": 29.97}", {.constant = 1})->description.frames_per_second,
                29.97, 0);
}

static void channels_stay_in_step_through_empty_frames(void **state) {
    (void)state;
    vdb_write(scratch_path("step0.vdb").text, VDB_BLOSC, NULL, 0);
    VDB_WRITE(scratch_path("step1.vdb").text, {"flame", .constant = 5});
    VDB_WRITE(scratch_path("step2.vdb").text, {"density", .constant = 2});
    VDB_WRITE(scratch_path("step3.vdb").text, {"flame", .constant = 6}, {"density", .constant = 3});
    VDB_WRITE(scratch_path("step4.vdb").text, {.name = "density"}, {.name = "flame"});
    const brume_bvol *volume = pack(scratch_path("step#.vdb"), NULL);
    const double densities[] = {0, 0, 2, 3, 0}, flames[] = {0, 5, 0, 6, 0};
    for (uint32_t i = 0; i < 5; i++) {
        const brume_volume_frame *frame = load(volume, i, 0);
        assert_near(smoke_at(frame, 0, 0, 0), densities[i], 0);
        assert_near(value_at(&frame->channels[BRUME_CHANNEL_FLAME], (brume_dvec3){0}, 0), flames[i],
                    0);
        assert_int_equal(brume_box_is_empty(frame->bounds), i == 0 || i == 4);
    }
}

static void a_blob_holds_still_while_its_origin_moves(void **state) {
    (void)state;
    for (int i = 0; i < 3; i++) {
        char *name = brume_format("drift%d.vdb", i);
        VDB_WRITE(scratch_path(name).text,
                  {"density", VOXELS_WITHIN(20), .field = soft_ball,
                   .volume_from_voxel = brume_affine_translation((brume_dvec3){{3.3 * i, -i, 0}})});
        free(name);
    }
    const brume_bvol *volume = pack(scratch_path("drift#.vdb"), "{\"bits\": 8}");
    for (uint32_t i = 0; i < 3; i++)
        assert_near(smoke_at(load(volume, i, 0), 7, 2, 0), 0.47, 0.005);
}

static brume_result fetch_once(brume_store *store, const char *path, brume_error *error) {
    brume_fetch *fetch = brume_store_fetch(
        store, &(brume_fetch_desc){.transcoder = "volume", .paths = &path, .path_count = 1});
    brume_bytes bytes;
    const brume_result result = brume_fetch_result(fetch, true, &bytes, error);
    brume_fetch_release(fetch);
    return result;
}

static void a_file_still_being_written_fails_now_and_works_later(void **state) {
    (void)state;
    const test_path path = scratch_path("growing.vdb"), folder = scratch_path("store");
    VDB_WRITE(path.text, {"density", VOXELS_WITHIN(10), .field = soft_ball});
    const brume_writer file = load_bytes(path.text);
    brume_store *store = brume_store_open(&(brume_store_desc){.folder = folder.text});
    brume_error error;
    save_bytes("growing.vdb", (brume_bytes){file.items, file.count / 2});
    assert_int_equal(fetch_once(store, path.text, &error), BRUME_ERROR_CORRUPT);
    assert_contains(error.message, "growing.vdb: the file is truncated, or still being written");
    save_bytes("growing.vdb", brume_writer_bytes(&file));
    assert_int_equal(fetch_once(store, path.text, &error), BRUME_OK);
    brume_store_close(store);
    free(file.items);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_spelling_plays_in_numeric_order),
        cmocka_unit_test(a_gap_holds_the_frame_before_it),
        cmocka_unit_test(bad_sequences_are_refused),
        cmocka_unit_test(the_frame_rate_is_stored),
        cmocka_unit_test(channels_stay_in_step_through_empty_frames),
        cmocka_unit_test(a_blob_holds_still_while_its_origin_moves),
        cmocka_unit_test(a_file_still_being_written_fails_now_and_works_later),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
