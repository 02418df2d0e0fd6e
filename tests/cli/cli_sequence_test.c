/* Sequences that are rendered in pieces, or that go wrong. */
#include "cli/fixture.h"

#include "base/file.h"

#include <signal.h>
#include <unistd.h>

#define RENDER_ROOM(...) BRUME("render", "room.json", "--fps", "20", __VA_ARGS__)

/* The lamp is turned up thirtyfold at frame 6, so the exposure is still adapting at frame 20. */
static void write_room(void) {
    write_text(
        "room.json",
        "{'camera': {'target': [0.5, 1, 1], 'keyframes': [{'time': 0, 'position': [4, 4, 6]},"
        "                                                 {'time': 2, 'position': [5, 4, 5]}]},"
        " 'models': [{'file': 'box.obj'},"
        "            {'file': 'box.obj', 'scale': [20, 1, 20], 'position': [-9, -2, -9]}],"
        " 'lights': [{'type': 'point', 'position': [3, 5, 4], 'interpolation': 'step',"
        "             'keyframes': [{'time': 0, 'intensity': 10}, {'time': 0.3, 'intensity': "
        "300}]}],"
        " 'render': {'size': '32x24', 'gi': 'sky', 'shadow_atlas_size': 512}}");
}

/* In levels of 255. */
static double mean_difference(const char *first_path, const char *second_path) {
    const brume_image first = read_display(first_path), second = read_display(second_path);
    const size_t count = (size_t)first.width * first.height;
    double sum = 0;
    for (size_t pixel = 0; pixel < count; pixel++)
        sum += abs(first.rgba[4 * pixel] - second.rgba[4 * pixel]);
    free(first.rgba);
    free(second.rgba);
    return sum / (double)count;
}

static void test_a_range_on_its_own_has_no_seam(void **state) {
    (void)state;
    write_room();
    assert_done(RENDER_ROOM("-o", "whole_##.png", "--frames", "0-20"));
    assert_done(RENDER_ROOM("-o", "part_##.png", "--frames", "20"));
    assert_done(RENDER_ROOM("-o", "adapted_##.png", "--frames", "20", "--adaptation-seconds", "0"));
    assert_true(mean_difference("whole_20.png", "adapted_20.png") > 15);
    assert_near(mean_difference("whole_20.png", "part_20.png"), 0, 2.5);
}

static void test_a_sequence_resumes(void **state) {
    (void)state;
    write_room();
    write_text("shot_1.png", "kept");
    write_text("shot_2.png", "kept");
    write_bytes("shot_3.png", "", 0);
    const program_run run = RENDER_ROOM("-o", "shot_#.png", "--frames", "0-4", "--resume");
    assert_done(run);
    assert_contains(run.errors, "2 of 5 frames");
    assert_true(file_holds("shot_1.png", "kept") && file_holds("shot_2.png", "kept"));
    assert_done(RENDER_ROOM("-o", "again_#.png", "--frames", "0-4"));
    assert_near(mean_difference("shot_0.png", "again_0.png"), 0, 0);
    assert_near(mean_difference("shot_3.png", "again_3.png"), 0, 2.5);
    assert_near(mean_difference("shot_4.png", "again_4.png"), 0, 2.5);
}

static void test_a_full_disk_keeps_the_frames_before_it(void **state) {
    (void)state;
    write_room();
    assert_int_equal(symlink("/dev/full", "full_2.png"), 0);
    assert_refused(RENDER_ROOM("-o", "full_#.png", "--frames", "0-4"), 1,
                   "full_2.png: cannot write: No space left on device");
    assert_int_equal(count_files("full_*"), 3);
    free(read_display("full_1.png").rgba);
}

static void test_a_failure_in_the_last_frame_is_told(void **state) {
    (void)state;
    write_room();
    assert_int_equal(symlink("/dev/full", "last_1.jpg"), 0);
    assert_refused(RENDER_ROOM("-o", "last_#.jpg", "--frames", "0-1"), 1,
                   "last_1.jpg: cannot write: No space left on device");
}

static void test_an_interrupted_sequence_leaves_whole_frames(void **state) {
    (void)state;
    const program_run run = program_start((const char *[]){
        brume_program, "render", "box.obj", "-o", "cut_#.png", "--frames", "0-99999", TINY, NULL});
    for (int attempt = 0; count_files("cut_*") < 3 && attempt < 30000; attempt++)
        usleep(10000);
    kill(run.process, SIGINT);
    assert_int_equal(program_wait(run).status, 128 + SIGINT);
    assert_int_equal(count_files(BRUME_DRAFT_PREFIX "*"), 0);
    const size_t count = count_files("cut_*");
    assert_true(count >= 3);
    for (size_t frame = 0; frame < count; frame++) {
        char *path = brume_format("cut_%zu.png", frame);
        free(read_display(path).rgba);
        free(path);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_a_range_on_its_own_has_no_seam),
        cmocka_unit_test(test_a_sequence_resumes),
        cmocka_unit_test(test_a_full_disk_keeps_the_frames_before_it),
        cmocka_unit_test(test_a_failure_in_the_last_frame_is_told),
        cmocka_unit_test(test_an_interrupted_sequence_leaves_whole_frames),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, NULL);
}
