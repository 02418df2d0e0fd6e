/* A confined transcoder, which tries for a file and a socket of the test's own. */
#include "fixture.h"

#include "base/file.h"
#include "store/process.h"

#include <unistd.h>

static void it_reads_its_folder_and_reaches_nothing_else(void **state) {
    (void)state;
    brume_error error;
    assert_true(brume_folder_create("upload", &error));
    write_text("upload/main", "@part");
    write_text("upload/part", "inside");
    write_text("outside", "private");
    setenv("JOIN_SECRET", "private", true);
    char *outside = realpath("outside", NULL);
    char *settings = brume_format("{\"reach\": \"%s\"}", outside);
    brume_store *store = open_store((brume_store_desc){0});
    assert_contains(fetch_error(start_join(store, "upload/main", settings)).message, "read");
    brume_store_close(store);

    brume_claim result = brume_claim_in_memory();
    brume_process process = {0};
    brume_process_job job = {MOCK_TRANSCODER,
                             "join",
                             "1",
                             settings,
                             .confining_folder = "upload",
                             .inner_paths = (const char *[]){"main"},
                             .inner_path_count = 1,
                             .memory_bytes = 1 << 30,
                             .seconds = 600,
                             .result_file = result.file,
                             .control = &(brume_job_control){0}};
    assert_succeeds(brume_process_run(&process, &job, &error), error);
    write_text("upload/main", "@../outside");
    assert_succeeds(brume_process_run(&process, &job, &error), error);
    char text[32] = "";
    assert_true(pread(result.file, text, sizeof text - 1, 0) > 0);
    assert_string_equal(text, "inside");
    assert_contains((const char *)job.messages.items + 1, "../outside is missing");
    brume_process_stop(&process);
    brume_claim_end(&result);
    free(job.messages.items);
    free(settings);
    free(outside);
}

int main(void) {
    const struct CMUnitTest tests[] = {STORE_TEST(it_reads_its_folder_and_reaches_nothing_else)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
