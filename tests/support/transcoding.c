#include "support/transcoding.h"

#include "base/file.h"

#include <stdio.h>
#include <string.h>

transcoding latest;

static void note_dependency(void *user, const char *relative_path) {
    (void)user;
    const size_t length = strlen(latest.dependencies);
    snprintf(latest.dependencies + length, sizeof latest.dependencies - length, "%s\n",
             relative_path);
}

static bool append_result(void *user, brume_bytes bytes, brume_error *error) {
    (void)user, (void)error;
    brume_write_bytes(&latest.result, bytes.data, bytes.size);
    return true;
}

bool run_transcoder(brume_transcode_function *transcoder, const char *const *paths,
                    size_t path_count, const char *settings_json) {
    free(latest.result.items);
    latest = (transcoding){0};
    capture_log(&latest.messages);
    json_t *settings = json_loads(settings_json ? settings_json : "{}", 0, NULL);
    assert_non_null(settings);
    const brume_transcode_job job = {.paths = paths,
                                     .path_count = path_count,
                                     .settings = settings,
                                     .log = &latest.messages.log,
                                     .depend = note_dependency,
                                     .write = append_result};
    latest.succeeded = transcoder(&job, &latest.error);
    json_decref(settings);
    return latest.succeeded;
}

test_path save_bytes(const char *name, brume_bytes bytes) {
    const test_path path = scratch_path(name);
    FILE *file = fopen(path.text, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes.data, 1, bytes.size, file), bytes.size);
    fclose(file);
    return path;
}

test_path save_text(const char *name, const char *text) {
    return save_bytes(name, (brume_bytes){text, strlen(text)});
}

brume_writer load_bytes(const char *path) {
    brume_writer contents = {0};
    brume_error error;
    assert_succeeds(brume_file_read(path, SIZE_MAX, &contents, &error), error);
    return contents;
}
