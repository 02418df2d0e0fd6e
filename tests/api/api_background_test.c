/* Pictures that are written in the background. */
#include "base/file.h"
#include "fixture.h"
#include "image/pictures.h"

#include <glob.h>
#include <unistd.h>

enum {
    SIDE = 40,
    FRAME_COUNT = 20
};

static float values[16 * SIDE * SIDE];
static char group_name[] = "key";

/* Every frame reuses the memory of the one before it, as a view's pictures do. */
static brume_result write_frame(const char *name, int number, bool background) {
    uint64_t random = number + 1;
    for (size_t index = 0; index < BRUME_COUNT(values); index++)
        values[index] = (float)random_unit(&random);
    group_name[0] = (char)('a' + number);
    const float *groups[] = {values + 9};
    const char *names[] = {group_name};
    const brume_picture *picture = SIZED(
        picture, .width = SIDE, .height = SIDE, .display = (const uint8_t *)values,
        .is_transparent = number % 2, .linear = values, .depth = values + 1, .normal = values + 2,
        .albedo = values + 3, .motion = values + 4, .id = (const void *)(values + 5),
        .transmittance = values + 6, .reactive = values + 7, .emission = values + 8,
        .light_groups = groups, .light_group_names = names, .light_group_count = 1);
    const test_path path = scratch_path(name);
    return brume_picture_write(context, picture,
                               SIZED(write_desc, .path = path.text, .numbered = true,
                                     .number = number, .background = background));
}

static size_t count_matches(const char *pattern) {
    glob_t found = {0};
    glob(scratch_path(pattern).text, 0, NULL, &found);
    const size_t count = found.gl_pathc;
    globfree(&found);
    return count;
}

static brume_writer read_frame(const char *stem, int number, const char *extension) {
    char *name = brume_format("%s_%d.%s", stem, number, extension);
    const brume_writer bytes = read_whole(scratch_path(name).text);
    free(name);
    return bytes;
}

static void files_are_those_that_a_plain_write_makes(void **state) {
    (void)state;
    static const char *const kinds[][3] = {{"png", "late_#.png", "now_#.png"},
                                           {"jpg", "late_#.jpg", "now_#.jpg"},
                                           {"exr", "late_#.exr", "now_#.exr"}};
    for (size_t kind = 0; kind < BRUME_COUNT(kinds); kind++)
        for (int frame = 0; frame < FRAME_COUNT; frame++)
            MUST(write_frame(kinds[kind][1], frame, true));
    MUST(brume_picture_flush(context));
    for (size_t kind = 0; kind < BRUME_COUNT(kinds); kind++) {
        for (int frame = 0; frame < FRAME_COUNT; frame++) {
            MUST(write_frame(kinds[kind][2], frame, false));
            const brume_writer late = read_frame("late", frame, kinds[kind][0]),
                               now = read_frame("now", frame, kinds[kind][0]);
            assert_true(brume_bytes_equal(brume_writer_bytes(&late), brume_writer_bytes(&now)));
            free(late.items);
            free(now.items);
        }
    }
}

static void a_failure_drops_what_follows_until_it_is_flushed(void **state) {
    (void)state;
    static const char cause[] = "full_2.png: cannot write: No space left on device";
    assert_int_equal(symlink("/dev/full", scratch_path("full_2.png").text), 0);
    for (int frame = 0; frame < FRAME_COUNT; frame++)
        write_frame("full_#.png", frame, true);
    REFUSED(write_frame("full_#.png", FRAME_COUNT, true), BRUME_ERROR_FILE, cause);
    REFUSED(brume_picture_flush(context), BRUME_ERROR_FILE, cause);
    assert_int_equal(count_matches("full_*"), 3);
    assert_int_equal(count_matches(BRUME_DRAFT_PREFIX "*"), 0);
    MUST(write_frame("full_#.png", 3, true));
    MUST(brume_picture_flush(context));
    assert_int_equal(count_matches("full_*"), 4);
}

static void a_bad_argument_is_refused_at_once_and_a_bad_place_later(void **state) {
    (void)state;
    REFUSED(write_frame("film_#.mp4", 0, true), BRUME_ERROR_ARGUMENT, "film_0.mp4: a movie needs");
    REFUSED(write_frame("absent/a_#.exr", 0, false), BRUME_ERROR_FILE, "absent/a_0.exr");
    MUST(write_frame("absent/a_#.exr", 0, true));
    REFUSED(brume_picture_flush(context), BRUME_ERROR_FILE, "absent/a_0.exr");
}

static void destroying_the_context_finishes_its_pictures(void **state) {
    for (int frame = 0; frame < FRAME_COUNT; frame++)
        MUST(write_frame("last_#.exr", frame, true));
    close_context(state);
    assert_int_equal(count_matches("last_*"), FRAME_COUNT);
    open_context(state);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(files_are_those_that_a_plain_write_makes),
        cmocka_unit_test(a_failure_drops_what_follows_until_it_is_flushed),
        cmocka_unit_test(a_bad_argument_is_refused_at_once_and_a_bad_place_later),
        cmocka_unit_test(destroying_the_context_finishes_its_pictures),
    };
    return cmocka_run_group_tests(tests, open_context, close_context);
}
