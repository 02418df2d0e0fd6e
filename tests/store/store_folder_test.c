/* The store's folder: damaged, full, shared, read only or absent. */
#include "store/fixture.h"

#include <fcntl.h>
#include <glob.h>
#include <linux/capability.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

enum {
    ENTRY_BYTES = 30000,
    FAILED = 99,
};

static const brume_store_desc plain = {0};

static void for_each_entry(void (*visit)(const char *path, const struct stat *status, void *user),
                           void *user) {
    glob_t found;
    assert_int_equal(glob("cache/entries/*", 0, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        struct stat status;
        assert_int_equal(stat(found.gl_pathv[i], &status), 0);
        visit(found.gl_pathv[i], &status, user);
    }
    globfree(&found);
}

/* `user` is the place of the bit, from 0 to 1. */
static void flip_bit(const char *path, const struct stat *status, void *user) {
    const off_t offset = (off_t)(*(const double *)user * (double)(status->st_size - 1));
    const int file = open(path, O_RDWR);
    uint8_t byte = 0;
    assert_int_equal(pread(file, &byte, 1, offset), 1);
    byte ^= 4;
    assert_int_equal(pwrite(file, &byte, 1, offset), 1);
    close(file);
}

static void cut_short(const char *path, const struct stat *status, void *user) {
    assert_int_equal(truncate(path, (off_t)(*(const double *)user * (double)status->st_size)), 0);
}

static void add_size(const char *path, const struct stat *status, void *user) {
    (void)path;
    *(size_t *)user += (size_t)status->st_size;
}

static void age_by_an_hour(const char *path, const struct stat *status, void *user) {
    (void)user;
    const struct timespec earlier = {.tv_sec = status->st_mtime - 3600};
    assert_int_equal(utimensat(AT_FDCWD, path, (struct timespec[]){earlier, earlier}, 0), 0);
}

static size_t count_claims(void) {
    glob_t found;
    const size_t count = glob("cache/entries/*.part", 0, NULL, &found) == 0 ? found.gl_pathc : 0;
    globfree(&found);
    return count;
}

static void damage_anywhere_is_repaired(void **state) {
    (void)state;
    write_text("a", "@b");
    write_text("b", "berry");
    join_once(plain, "a", "berry");
    for (int step = 0; step <= 12; step++) {
        for_each_entry(flip_bit, &(double){step / 12.0});
        assert_int_equal(join_once(plain, "a", "berry"), 1);
    }
    for (int step = 0; step < 4; step++) {
        for_each_entry(cut_short, &(double){step * 0.33});
        assert_int_equal(join_once(plain, "a", "berry"), 1);
    }
    assert_int_equal(join_once(plain, "a", "berry"), 0);
}

static void damage_deep_in_a_large_entry_is_repaired(void **state) {
    (void)state;
    char *text = repeat_letter('a', 20 << 20);
    write_text("a", text);
    join_once(plain, "a", text);
    assert_int_equal(join_once(plain, "a", text), 0);
    for_each_entry(flip_bit, &(double){0.6});
    assert_int_equal(join_once(plain, "a", text), 1);
    free(text);
}

/* Each use is an hour after the one before. */
static uint32_t use_letter(char letter) {
    const char path[] = {letter, '\0'};
    char *text = repeat_letter(letter, ENTRY_BYTES);
    write_text(path, text);
    const uint32_t count =
        join_once((brume_store_desc){.capacity_bytes = 4 * ENTRY_BYTES}, path, text);
    free(text);
    for_each_entry(age_by_an_hour, NULL);
    return count;
}

static void the_least_recently_used_goes_first(void **state) {
    (void)state;
    for (const char *letter = "abcad"; *letter; letter++)
        use_letter(*letter);
    size_t size = 0;
    for_each_entry(add_size, &size);
    assert_in_range(size, 3 * ENTRY_BYTES, 4 * ENTRY_BYTES);
    for (const char *letter = "acd"; *letter; letter++)
        assert_int_equal(use_letter(*letter), 0);
    assert_int_equal(use_letter('b'), 1);
}

static void eviction_spares_bytes_in_use_and_files_of_others(void **state) {
    (void)state;
    write_text("kept", "in use");
    brume_store *store = open_store(plain);
    write_text("cache/entries/notes.txt", "mine");
    brume_fetch *fetch = start_join(store, "kept", NULL);
    brume_bytes bytes;
    brume_error error;
    assert_int_equal(brume_fetch_result(fetch, true, &bytes, &error), BRUME_OK);
    for (const char *letter = "abcde"; *letter; letter++)
        use_letter(*letter);
    assert_int_equal(join_once(plain, "kept", "in use"), 1);
    assert_true(fetch_gives(fetch, "in use"));
    assert_int_equal(access("cache/entries/notes.txt", F_OK), 0);
    brume_store_close(store);
}

static void a_result_over_the_cap_is_given_and_evicts_nothing(void **state) {
    (void)state;
    const brume_store_desc small = {.capacity_bytes = ENTRY_BYTES};
    char *text = repeat_letter('b', 2 * ENTRY_BYTES);
    write_text("a", "apple");
    write_text("b", text);
    join_once(small, "a", "apple");
    assert_int_equal(join_once(small, "b", text), 1);
    assert_int_equal(join_once(small, "a", "apple"), 0);
    assert_int_equal(count_claims(), 0);
    free(text);
}

static int count_gated_transcodes(void) {
    brume_store *store = open_store(plain);
    const bool matches = fetch_gives(start_join(store, "a", GATED), "berry");
    const int count = (int)brume_store_transcode_count(store);
    brume_store_close(store);
    return matches ? count : FAILED;
}

static void of_eight_processes_one_transcodes(void **state) {
    (void)state;
    write_text("a", "@b");
    write_text("b", "berry");
    pid_t children[8];
    for (size_t i = 0; i < BRUME_COUNT(children); i++)
        children[i] = start_child(count_gated_transcodes);
    wait_for_job_at_gate();
    usleep(200000); /* lets the others come to wait */
    open_gate();
    int transcodes = 0;
    for (size_t i = 0; i < BRUME_COUNT(children); i++)
        transcodes += finish_child(children[i]);
    assert_int_equal(transcodes, 1);
    assert_int_equal(count_claims(), 0);
}

static pid_t start_gated_builder(void) {
    write_text("a", "berry");
    const pid_t builder = start_child(count_gated_transcodes);
    wait_for_job_at_gate();
    return builder;
}

static void a_waiter_takes_over_from_a_dead_builder(void **state) {
    (void)state;
    const pid_t builder = start_gated_builder(), waiter = start_child(count_gated_transcodes);
    kill(builder, SIGKILL);
    finish_child(builder);
    open_gate();
    assert_int_equal(finish_child(waiter), 1);
}

static void eviction_removes_only_dead_claims(void **state) {
    (void)state;
    const pid_t builder = start_gated_builder();
    char *dead = brume_format("cache/entries/%064d.part", 0);
    write_text(dead, "half");
    for_each_entry(age_by_an_hour, NULL);
    use_letter('z');
    assert_int_equal(access(dead, F_OK), -1);
    assert_int_equal(count_claims(), 1);
    open_gate();
    assert_int_equal(finish_child(builder), 1);
    free(dead);
}

static void a_full_disk_does_not_fail_the_fetch(void **state) {
    (void)state;
    write_text("a", "apple");
    brume_store *store = open_store(plain);
    assert_true(fetch_gives(start_join(store, "a", "{\"full_once\": \"marker\"}"), "apple"));
    assert_int_equal(brume_store_transcode_count(store), 2);
    assert_int_equal(count_claims(), 0);
    brume_store_close(store);
}

static int count_read_only_transcodes(void) {
    /* Without its capabilities, root too is bound by permissions. */
    struct __user_cap_header_struct header = {.version = _LINUX_CAPABILITY_VERSION_3};
    struct __user_cap_data_struct none[_LINUX_CAPABILITY_U32S_3] = {{0}};
    syscall(SYS_capset, &header, none);
    brume_store *store = open_store(plain);
    const bool matches = !brume_store_folder(store) &&
                         fetch_gives(start_join(store, "a", NULL), "apple") &&
                         fetch_gives(start_join(store, "b", NULL), "berry");
    const int count = (int)brume_store_transcode_count(store);
    brume_store_close(store);
    return matches ? count : FAILED;
}

static void a_read_only_folder_is_read(void **state) {
    (void)state;
    write_text("a", "apple");
    write_text("b", "berry");
    join_once(plain, "a", "apple");
    assert_int_equal(chmod("cache/entries", 0500), 0);
    const int transcodes = finish_child(start_child(count_read_only_transcodes));
    assert_int_equal(chmod("cache/entries", 0700), 0);
    assert_int_equal(transcodes, 1);
}

static void a_folder_that_cannot_exist_gets_a_note(void **state) {
    (void)state;
    captured_log captured;
    capture_log(&captured);
    write_text("a", "apple");
    const brume_store_desc desc = {.folder = "a/cache", .log = &captured.log};
    assert_int_equal(join_once(desc, "a", "apple"), 1);
    assert_contains(captured.text, "a/cache cannot be written");
}

static void check_default_folder(const char *expected) {
    brume_store *store = brume_store_open(&(brume_store_desc){.transcoder_path = MOCK_TRANSCODER});
    if (expected)
        assert_string_equal(brume_store_folder(store), scratch_path(expected).text);
    else
        assert_null(brume_store_folder(store));
    assert_true(fetch_gives(start_join(store, "a", NULL), "apple"));
    brume_store_close(store);
}

static void the_environment_names_the_folder_or_none(void **state) {
    (void)state;
    write_text("a", "apple");
    unsetenv("BRUME_CACHE");
    unsetenv("XDG_CACHE_HOME");
    unsetenv("HOME");
    check_default_folder(NULL);
    setenv("HOME", scratch_path("home").text, true);
    check_default_folder("home/.cache/brume");
    setenv("XDG_CACHE_HOME", scratch_path("caches").text, true);
    check_default_folder("caches/brume");
    setenv("BRUME_CACHE", scratch_path("own").text, true);
    check_default_folder("own");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STORE_TEST(damage_anywhere_is_repaired),
        STORE_TEST(damage_deep_in_a_large_entry_is_repaired),
        STORE_TEST(the_least_recently_used_goes_first),
        STORE_TEST(eviction_spares_bytes_in_use_and_files_of_others),
        STORE_TEST(a_result_over_the_cap_is_given_and_evicts_nothing),
        STORE_TEST(of_eight_processes_one_transcodes),
        STORE_TEST(a_waiter_takes_over_from_a_dead_builder),
        STORE_TEST(eviction_removes_only_dead_claims),
        STORE_TEST(a_full_disk_does_not_fail_the_fetch),
        STORE_TEST(a_read_only_folder_is_read),
        STORE_TEST(a_folder_that_cannot_exist_gets_a_note),
        STORE_TEST(the_environment_names_the_folder_or_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
