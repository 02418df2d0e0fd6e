#include "cli/fixture.h"

#include "base/file.h"

#include <glob.h>
#include <string.h>
#include <unistd.h>

const char brume_program[] = BRUME_BUILD_FOLDER "/brume";

int enter_scratch_folder(void **state) {
    (void)state;
    write_box("box.obj", 1, 2, 3);
    return chdir(scratch_path("").text) || setenv("BRUME_CACHE", scratch_path("cache").text, 1);
}

void assert_done(program_run run) {
    if (run.status != 0)
        fail_msg("status %d: %s", run.status, run.errors);
}

void assert_refused(program_run run, int status, const char *cause) {
    assert_contains(run.errors, cause);
    assert_int_equal(run.status, status);
    assert_string_equal(run.output, "");
    const char *first = strstr(run.errors, "brume: error: ");
    assert_true(first && !strstr(first + 1, "brume: error: "));
    assert_int_equal(count_files("out.*") + count_files(BRUME_DRAFT_PREFIX "*"), 0);
}

static brume_bytes map(const char *path) {
    brume_bytes bytes;
    brume_error error;
    assert_succeeds(brume_file_map(path, &bytes, &error), error);
    return bytes;
}

brume_image read_display(const char *path) {
    brume_bytes bytes = map(path);
    brume_image image;
    brume_error error;
    assert_succeeds(brume_image_decode(bytes, &image, &error), error);
    brume_file_unmap(bytes);
    return image;
}

brume_float_image read_linear(const char *path) {
    brume_bytes bytes = map(path);
    brume_float_image image;
    brume_error error;
    assert_succeeds(brume_float_image_decode(bytes, &image, &error), error);
    brume_file_unmap(bytes);
    return image;
}

json_t *read_json(const char *path) {
    json_t *json = json_load_file(path, 0, NULL);
    assert_non_null(json);
    return json;
}

double number_in(const json_t *object, const char *key) {
    assert_true(json_is_number(json_object_get(object, key)));
    return json_number_value(json_object_get(object, key));
}

const float *pixel_at(const brume_float_image *image, uint32_t x, uint32_t y) {
    assert_true(x < image->width && y < image->height);
    return &image->rgb[3 * ((size_t)y * image->width + x)];
}

bool file_holds(const char *path, const char *text) {
    brume_bytes bytes = map(path);
    bool found = memmem(bytes.data, bytes.size, text, strlen(text));
    brume_file_unmap(bytes);
    return found;
}

size_t count_files(const char *pattern) {
    glob_t found = {0};
    size_t count = glob(pattern, 0, NULL, &found) == 0 ? found.gl_pathc : 0;
    globfree(&found);
    return count;
}
