/* The program on machines that lack something: a driver, a display, a home or a writable store. */
#include "cli/fixture.h"

#include <glob.h>
#include <sys/stat.h>

#define RENDER_TO(path) brume_program, "render", "box.obj", "-o", path, TINY

static program_run render_with_manifest(const char *manifest, const char *path) {
    /* Older loaders know only the second name. */
    char *files = brume_format("VK_DRIVER_FILES=%s", manifest);
    char *names = brume_format("VK_ICD_FILENAMES=%s", manifest);
    program_run run = ENV("-u", "DISPLAY", "-u", "WAYLAND_DISPLAY", files, names, RENDER_TO(path));
    free(files);
    free(names);
    return run;
}

static void assert_shows_the_box(const char *path) {
    brume_float_image image = read_linear(path);
    const float *box = pixel_at(&image, 8, 8), *sky = pixel_at(&image, 0, 0);
    assert_true(box[0] > 0 && sky[0] > 0 && box[0] != sky[0]);
    free(image.rgb);
}

static void test_no_driver_gives_the_cause_and_the_cure(void **state) {
    (void)state;
    const test_path manifests[] = {
        scratch_path("missing.json"),
        write_text("cut.json", "{'file_format_version': '1.0.0', 'ICD': {"),
        write_text("stale.json", "{'file_format_version': '1.0.0', 'ICD': {'api_version': '1.3.0',"
                                 " 'library_path': './libgone.so'}}"),
    };
    for (size_t index = 0; index < BRUME_COUNT(manifests); index++) {
        program_run run = render_with_manifest(manifests[index].text, "out.png");
        assert_refused(run, 1, "Vulkan driver");
        assert_contains(run.errors, "mesa-vulkan-drivers");
        assert_contains(run.errors, "libEGL");
    }
}

static void test_only_lavapipe_and_no_display(void **state) {
    (void)state;
    glob_t manifests;
    if (glob("/usr/share/vulkan/icd.d/lvp_icd*.json", 0, NULL, &manifests) != 0) {
        print_message("skipped: needs lavapipe\n");
        skip();
    }
    program_run run = render_with_manifest(manifests.gl_pathv[manifests.gl_pathc - 1], "cpu.exr");
    globfree(&manifests);
    assert_done(run);
    assert_contains(run.errors, "llvmpipe");
    assert_shows_the_box("cpu.exr");
}

static void test_an_unknown_device_lists_the_known_ones(void **state) {
    (void)state;
    assert_refused(RUN_PROGRAM(RENDER_TO("out.png"), "--device", "abacus"), 1, "The devices are 0");
}

static json_int_t count_transcodes(void) {
    assert_done(ENV("BRUME_CACHE=fresh", RENDER_TO("again.exr"), "--stats", "stats.json"));
    json_t *stats = read_json("stats.json");
    json_int_t count = -1;
    json_unpack(stats, "{s:I}", "transcodes", &count);
    json_decref(stats);
    return count;
}

static void test_a_second_render_transcodes_nothing(void **state) {
    (void)state;
    assert_int_equal(count_transcodes(), 1);
    assert_done(RUN_PROGRAM("mv", "again.exr", "first.exr"));
    assert_int_equal(count_transcodes(), 0);
    assert_done(RUN_PROGRAM("cmp", "again.exr", "first.exr"));
}

static void test_a_store_that_cannot_be_written(void **state) {
    (void)state;
    /* Permissions do not bind root, but nobody can make a folder inside a file. */
    mkdir("locked", 0500);
    assert_done(ENV("BRUME_CACHE=locked", RENDER_TO("locked.exr")));
    assert_shows_the_box("locked.exr");
    assert_done(ENV("BRUME_CACHE=box.obj/store", RENDER_TO("blocked.exr")));
    assert_shows_the_box("blocked.exr");
}

static void test_no_home(void **state) {
    (void)state;
    assert_done(
        ENV("-u", "HOME", "-u", "XDG_CACHE_HOME", "-u", "BRUME_CACHE", RENDER_TO("homeless.exr")));
    assert_shows_the_box("homeless.exr");
}

static void test_eight_renders_share_one_store(void **state) {
    (void)state;
    assert_done(ENV("BRUME_CACHE=shared", "sh", "-c", "seq 8 | xargs -P 8 -I @ \"$@\"", "sh",
                    RENDER_TO("shared@.exr"), "--stats", "shared@.json"));
    double transcodes = 0;
    for (int render = 1; render <= 8; render++) {
        char path[32];
        snprintf(path, sizeof path, "shared%d.exr", render);
        assert_shows_the_box(path);
        snprintf(path, sizeof path, "shared%d.json", render);
        json_t *stats = read_json(path);
        transcodes += number_in(stats, "transcodes");
        json_decref(stats);
    }
    assert_near(transcodes, 1, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_no_driver_gives_the_cause_and_the_cure),
        cmocka_unit_test(test_only_lavapipe_and_no_display),
        cmocka_unit_test(test_an_unknown_device_lists_the_known_ones),
        cmocka_unit_test(test_a_second_render_transcodes_nothing),
        cmocka_unit_test(test_a_store_that_cannot_be_written),
        cmocka_unit_test(test_no_home),
        cmocka_unit_test(test_eight_renders_share_one_store),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, NULL);
}
