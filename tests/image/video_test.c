/* MP4 files, with the real ffmpeg, with none, and with ones that fail. */
#include "image/pictures.h"

#include "image/video.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    WIDTH = 321,
    HEIGHT = 181,
    FRAME_COUNT = 12
};

static const char old_contents[] = "an earlier video";
static char *search_path;

static int enter_fresh_folder(void **state) {
    (void)state;
    test_path folder = scratch_path("video-XXXXXX");
    return !mkdtemp(folder.text) || chdir(folder.text) != 0 || setenv("PATH", search_path, 1) != 0;
}

static bool write_video(const char *path, double frames_per_second, brume_error *error) {
    brume_video *video = brume_video_begin(path, WIDTH, HEIGHT, frames_per_second, error);
    uint8_t *rgba = make_ramps(WIDTH, HEIGHT);
    bool succeeded = video != NULL;
    for (int frame = 0; frame < FRAME_COUNT && succeeded; frame++)
        succeeded =
            brume_video_add_frame(video, &(brume_display_image){WIDTH, HEIGHT, rgba}, error);
    free(rgba);
    if (succeeded)
        return brume_video_finish(video, error);
    brume_video_discard(video);
    return false;
}

static void a_video_keeps_its_colours_rate_and_length(void **state) {
    (void)state;
    brume_error error;
    assert_succeeds(write_video("-a:b $(c) 'd' %03d.mp4", 30000.0 / 1001, &error), error);
    assert_int_equal(count_files("."), 1);
    const char *path = "./-a:b $(c) 'd' %03d.mp4";
    const program_run probe = RUN_PROGRAM(
        "ffprobe", "-v", "error", "-of", "csv", "-show_entries",
        "stream=codec_name,width,height,pix_fmt,color_space,r_frame_rate,nb_frames", path);
    assert_string_equal(probe.output, "stream,h264,322,182,yuv420p,bt709,30000/1001,12\n");
    const brume_writer frames = decode_with_ffmpeg(path, "rgba");
    uint8_t *rgba = make_ramps(WIDTH, HEIGHT);
    for (size_t y = 0; y < HEIGHT; y++)
        assert_in_range(
            largest_difference(&frames.items[4 * y * (WIDTH + 1)], &rgba[4 * y * WIDTH], WIDTH, 3),
            0, 7);
    free(rgba);
    free(frames.items);
}

static void check_only_old_file_is_left(void) {
    assert_int_equal(count_files("."), 1);
    const brume_writer kept = read_whole("film.mp4");
    assert_int_equal(kept.count, sizeof old_contents);
    free(kept.items);
}

static void check_fails(const char *cause) {
    write_whole("film.mp4", BRUME_BYTES(old_contents));
    brume_error error;
    assert_false(write_video("film.mp4", 24, &error));
    assert_int_equal(error.code, BRUME_ERROR_PROCESS);
    assert_contains(error.message, "film.mp4: ");
    assert_contains(error.message, cause);
    check_only_old_file_is_left();
}

/* It starts its output file, then runs `ending`. */
static void use_false_ffmpeg(const char *ending) {
    char *script = brume_format("#!/bin/sh\nfor output; do :; done\n"
                                "echo start >\"${output#file:}\"\n%s\n",
                                ending);
    write_whole(scratch_path("ffmpeg").text, (brume_bytes){script, strlen(script)});
    assert_int_equal(chmod(scratch_path("ffmpeg").text, 0700), 0);
    char *folders = brume_format("%s:%s", scratch_path("").text, search_path);
    setenv("PATH", folders, 1);
    free(folders);
    free(script);
}

static void ffmpeg_is_missing(void **state) {
    (void)state;
    setenv("PATH", scratch_path("nothing").text, 1);
    check_fails("needs the ffmpeg program");
}

static void ffmpeg_dies_halfway(void **state) {
    (void)state;
    use_false_ffmpeg("head -c 1000000 >/dev/null; kill -KILL $$");
    check_fails("signal 9");
}

static void ffmpeg_fails_after_the_last_frame(void **state) {
    (void)state;
    use_false_ffmpeg("cat >/dev/null; echo 'No space left on device' >&2; exit 1");
    check_fails("status 1: No space left on device");
}

static void an_unfinished_video_leaves_nothing(void **state) {
    (void)state;
    write_whole("film.mp4", BRUME_BYTES(old_contents));
    brume_error error;
    const uint8_t rgba[16] = {0};
    brume_video *video = brume_video_begin("film.mp4", 2, 2, 24, &error);
    assert_succeeds(brume_video_add_frame(video, &(brume_display_image){2, 2, rgba}, &error),
                    error);
    assert_false(brume_video_add_frame(video, &(brume_display_image){1, 2, rgba}, &error));
    brume_video_discard(video);
    assert_false(brume_video_finish(brume_video_begin("film.mp4", 2, 2, 24, &error), &error));
    assert_contains(error.message, "no frames");
    assert_null(brume_video_begin("film.mp4", 2, 2, 0, &error));
    check_only_old_file_is_left();
}

int main(void) {
    search_path = brume_format("%s", getenv("PATH"));
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(a_video_keeps_its_colours_rate_and_length, enter_fresh_folder),
        cmocka_unit_test_setup(ffmpeg_is_missing, enter_fresh_folder),
        cmocka_unit_test_setup(ffmpeg_dies_halfway, enter_fresh_folder),
        cmocka_unit_test_setup(ffmpeg_fails_after_the_last_frame, enter_fresh_folder),
        cmocka_unit_test_setup(an_unfinished_video_leaves_nothing, enter_fresh_folder),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
