#include "store/fixture.h"

#include "base/file.h"
#include "store/source.h"

#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    PATIENCE_SECONDS = 300
};

int enter_fresh_folder(void **state) {
    (void)state;
    alarm(PATIENCE_SECONDS);
    test_path folder = scratch_path("XXXXXX");
    return mkdtemp(folder.text) ? chdir(folder.text) : -1;
}

brume_store *open_store(brume_store_desc desc) {
    desc.folder = desc.folder ? desc.folder : "cache";
    desc.transcoder_path = desc.transcoder_path ? desc.transcoder_path : MOCK_TRANSCODER;
    return brume_store_open(&desc);
}

brume_fetch *start_join(brume_store *store, const char *path, const char *settings_json) {
    return brume_store_fetch(store, &(brume_fetch_desc){.transcoder = "join",
                                                        .paths = &path,
                                                        .path_count = 1,
                                                        .settings_json = settings_json});
}

bool fetch_gives(brume_fetch *fetch, const char *expected) {
    brume_bytes bytes;
    brume_error error;
    const bool succeeded = brume_fetch_result(fetch, true, &bytes, &error) == BRUME_OK;
    if (!succeeded)
        print_error("%s\n", error.message);
    const bool matches = succeeded && (uintptr_t)bytes.data % 16 == 0 &&
                         bytes.size == strlen(expected) &&
                         memcmp(bytes.data, expected, bytes.size) == 0;
    brume_fetch_release(fetch);
    return matches;
}

brume_error fetch_error(brume_fetch *fetch) {
    brume_bytes bytes;
    brume_error error = {0};
    const brume_result result = brume_fetch_result(fetch, true, &bytes, &error);
    assert_int_not_equal(result, BRUME_OK);
    assert_int_equal(result, error.code);
    brume_fetch_release(fetch);
    return error;
}

uint32_t join_once(brume_store_desc desc, const char *path, const char *expected) {
    brume_store *store = open_store(desc);
    const bool matches = fetch_gives(start_join(store, path, NULL), expected);
    const uint32_t count = brume_store_transcode_count(store);
    brume_store_close(store);
    assert_true(matches);
    return count;
}

/* In place, as editors often do, so that the file keeps its inode. */
void write_text(const char *path, const char *text) {
    FILE *file = fopen(path, "we");
    assert_non_null(file);
    fputs(text, file);
    assert_int_equal(fclose(file), 0);
}

char *repeat_letter(char letter, size_t count) {
    return memset(brume_allocate(count + 1, 1), letter, count);
}

void wait_until_settled(const char *path) {
    const brume_file_stamp stamp = brume_file_stamp_read(path);
    while (!brume_file_stamp_is_settled(&stamp))
        usleep(10000);
}

pid_t wait_for_job_at_gate(void) {
    brume_writer contents;
    brume_error error;
    pid_t job;
    while (!brume_file_read("gate.reached", sizeof job, &contents, &error))
        usleep(2000);
    memcpy(&job, contents.items, sizeof job);
    free(contents.items);
    unlink("gate.reached");
    return job;
}

void open_gate(void) {
    write_text("gate", "");
}

pid_t start_child(int (*body)(void)) {
    const pid_t child = fork();
    assert_true(child >= 0);
    if (child == 0) {
        alarm(PATIENCE_SECONDS);
        _exit(body());
    }
    return child;
}

int finish_child(pid_t child) {
    int status = 0;
    assert_int_equal(waitpid(child, &status, 0), child);
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}
