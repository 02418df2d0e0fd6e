/* Transcoders that fail, and hosts that do unusual things. */
#include "store/fixture.h"

#include "base/jobs.h"

#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static const brume_store_desc plain = {0};

/* An orphan stays a zombie where nothing reaps it, as in many containers. */
static void wait_until_dead(pid_t process) {
    char *path = brume_format("/proc/%d/exe", process), target[1];
    while (readlink(path, target, sizeof target) >= 0)
        usleep(2000);
    free(path);
}

static void check_faults(void) {
    static const struct {
        const char *settings;
        brume_result code;
        const char *message;
    } faults[] = {
        {"{\"fault\": \"refuse\"}", BRUME_ERROR_CORRUPT, "a: 100% of it is wrong"},
        {"{\"fault\": \"crash\"}", BRUME_ERROR_PROCESS,
         "a: the transcoder crashed, so the file is probably damaged: Aborted (last words)"},
        {"{\"fault\": \"exit\"}", BRUME_ERROR_PROCESS,
         "a: the transcoder gave up with status 7 (last words)"},
        {"{\"fault\": \"kill\"}", BRUME_ERROR_PROCESS,
         "a: the transcoder was killed; the machine may be out of memory"},
        {"{\"fault\": \"hog\"}", BRUME_ERROR_LIMIT,
         "a: transcoding needs more memory than the limit of 128 MiB"},
    };
    write_text("a", "apple");
    brume_store *store = open_store((brume_store_desc){.transcoder_memory_bytes = 128 << 20});
    /* The second round would succeed if the first had stored its partial results. */
    for (size_t i = 0; i < 2 * BRUME_COUNT(faults); i++) {
        const size_t fault = i % BRUME_COUNT(faults);
        const brume_error error = fetch_error(start_join(store, "a", faults[fault].settings));
        assert_string_equal(error.message, faults[fault].message);
        assert_int_equal(error.code, faults[fault].code);
    }
    assert_true(fetch_gives(start_join(store, "a", NULL), "apple"));
    brume_store_close(store);
}

static void each_failure_names_the_file_and_the_cause(void **state) {
    (void)state;
    check_faults();
    assert_int_equal(waitpid(-1, NULL, WNOHANG), -1);
}

static void a_host_may_ignore_its_children(void **state) {
    (void)state;
    signal(SIGCHLD, SIG_IGN);
    check_faults();
    signal(SIGCHLD, SIG_DFL);
}

static void a_job_that_hangs_is_stopped(void **state) {
    (void)state;
    write_text("a", "apple");
    brume_store *store = open_store((brume_store_desc){.transcoder_seconds = 0.25});
    const brume_error error = fetch_error(start_join(store, "a", GATED));
    assert_string_equal(error.message, "a: transcoding takes longer than the limit of 0.25 s");
    assert_int_equal(error.code, BRUME_ERROR_LIMIT);
    brume_store_close(store);
}

static void unreadable_sources_are_named(void **state) {
    (void)state;
    assert_int_equal(mkdir("folder", 0700), 0);
    assert_int_equal(mkfifo("pipe", 0600), 0);
    brume_store *store = open_store(plain);
    assert_string_equal(fetch_error(start_join(store, "absent", NULL)).message,
                        "absent: cannot open: No such file or directory");
    assert_string_equal(fetch_error(start_join(store, "folder", NULL)).message,
                        "folder: is a folder, not a file");
    assert_string_equal(fetch_error(start_join(store, "pipe", NULL)).message,
                        "pipe: is not a regular file");
    assert_int_equal(brume_store_transcode_count(store), 0);
    brume_store_close(store);
}

static void check_program(const char *program, const char *message) {
    brume_store *store =
        brume_store_open(&(brume_store_desc){.folder = "cache", .transcoder_path = program});
    assert_contains(fetch_error(start_join(store, "a", NULL)).message, message);
    brume_store_close(store);
}

static void a_wrong_program_is_named(void **state) {
    (void)state;
    write_text("a", "apple");
    check_program("/absent", "a: cannot start /absent: No such file or directory");
    check_program("/bin/true", "a: /bin/true ended without an answer");
}

static void the_real_program_is_found_unaided(void **state) {
    (void)state;
    write_text("a", "apple");
    check_program(NULL, "/brume-transcode has no transcoder named \"join\"");
}

static void releasing_a_fetch_stops_its_job(void **state) {
    (void)state;
    write_text("a", "apple");
    brume_store *store = open_store(plain);
    brume_fetch *fetches[40];
    for (size_t i = 0; i < BRUME_COUNT(fetches); i++)
        fetches[i] = start_join(store, "a", GATED);
    const pid_t job = wait_for_job_at_gate();
    brume_bytes bytes;
    brume_error error;
    for (size_t i = BRUME_COUNT(fetches); i-- > 0;) {
        assert_int_equal(brume_fetch_result(fetches[i], false, &bytes, &error), BRUME_PENDING);
        brume_fetch_release(fetches[i]);
    }
    wait_until_dead(job);
    assert_true(fetch_gives(start_join(store, "a", NULL), "apple"));
    brume_store_close(store);
}

static int wait_at_gate_for_ever(void) {
    return fetch_gives(start_join(open_store(plain), "a", GATED), "apple");
}

static void a_job_dies_with_its_host(void **state) {
    (void)state;
    write_text("a", "apple");
    const pid_t host = start_child(wait_at_gate_for_ever), job = wait_for_job_at_gate();
    kill(host, SIGKILL);
    assert_int_equal(finish_child(host), -1);
    wait_until_dead(job);
}

static int join_with_no_standard_streams(void) {
    close(STDIN_FILENO);
    close(STDOUT_FILENO);
    close(STDERR_FILENO);
    brume_store *store = open_store(plain);
    const bool matches = fetch_gives(start_join(store, "a", NULL), "apple");
    brume_store_close(store);
    return matches;
}

static void a_host_may_close_its_standard_streams(void **state) {
    (void)state;
    write_text("a", "apple");
    assert_int_equal(finish_child(start_child(join_with_no_standard_streams)), true);
}

static void a_host_may_change_its_working_folder(void **state) {
    write_text("a", "@b");
    write_text("b", "berry");
    brume_store *store = open_store(plain);
    brume_fetch *fetch = start_join(store, "a", NULL);
    assert_int_equal(enter_fresh_folder(state), 0);
    assert_true(fetch_gives(fetch, "berry"));
    brume_store_close(store);
}

enum {
    SHARED_FILE_COUNT = 10
};

typedef struct shared_store {
    brume_store *store;
    atomic_int matches;
} shared_store;

static void fetch_one_digit(void *user, size_t index) {
    shared_store *shared = user;
    const char digit[] = {(char)('0' + index / 8), '\0'};
    shared->matches += fetch_gives(start_join(shared->store, digit, NULL), digit);
}

static void threads_may_share_a_store(void **state) {
    (void)state;
    for (char digit[] = "0"; digit[0] < '0' + SHARED_FILE_COUNT; digit[0]++)
        write_text(digit, digit);
    shared_store shared = {.store = open_store(plain)};
    brume_parallel_for(8 * SHARED_FILE_COUNT, fetch_one_digit, &shared);
    assert_int_equal(shared.matches, 8 * SHARED_FILE_COUNT);
    assert_int_equal(brume_store_transcode_count(shared.store), SHARED_FILE_COUNT);
    brume_store_close(shared.store);
}

static void open_gate_at_half(void *user, const char *label, float fraction) {
    float *last = user;
    assert_string_equal(label, "a");
    assert_true(fraction >= *last && *last < 1);
    *last = fraction;
    if (fraction == 0.5f)
        open_gate();
}

static void progress_rises_to_one_and_a_hit_shows_none(void **state) {
    (void)state;
    write_text("a", "apple");
    float last = 0;
    const brume_log log = {.progress = open_gate_at_half, .user = &last};
    brume_store *store = open_store((brume_store_desc){.log = &log});
    assert_true(fetch_gives(start_join(store, "a", GATED), "apple"));
    assert_near(last, 1, 0);
    last = -1;
    assert_true(fetch_gives(start_join(store, "a", GATED), "apple"));
    assert_near(last, -1, 0);
    brume_store_close(store);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STORE_TEST(each_failure_names_the_file_and_the_cause),
        STORE_TEST(a_host_may_ignore_its_children),
        STORE_TEST(a_job_that_hangs_is_stopped),
        STORE_TEST(unreadable_sources_are_named),
        STORE_TEST(a_wrong_program_is_named),
        STORE_TEST(the_real_program_is_found_unaided),
        STORE_TEST(releasing_a_fetch_stops_its_job),
        STORE_TEST(a_job_dies_with_its_host),
        STORE_TEST(a_host_may_close_its_standard_streams),
        STORE_TEST(a_host_may_change_its_working_folder),
        STORE_TEST(threads_may_share_a_store),
        STORE_TEST(progress_rises_to_one_and_a_hit_shows_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
