/* What makes the store transcode again, and what does not. */
#include "store/fixture.h"

#include "base/file.h"

#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/inotify.h>
#include <sys/stat.h>
#include <unistd.h>

static const brume_store_desc plain = {0};

static void a_second_fetch_transcodes_nothing(void **state) {
    (void)state;
    write_text("a", "apple");
    assert_int_equal(join_once(plain, "a", "apple"), 1);
    assert_int_equal(join_once(plain, "a", "apple"), 0);
    write_text("empty", "");
    assert_int_equal(join_once(plain, "empty", ""), 1);
    assert_int_equal(join_once(plain, "empty", ""), 0);
}

static void the_key_is_content_not_place_or_time(void **state) {
    (void)state;
    assert_int_equal(mkdir("copy", 0700), 0);
    write_text("a", "@b");
    write_text("b", "berry");
    assert_int_equal(join_once(plain, "a", "berry"), 1);
    write_text("copy/a", "@b");
    write_text("copy/b", "berry");
    assert_int_equal(join_once(plain, "copy/a", "berry"), 0);
    write_text("copy/b", "cherry");
    assert_int_equal(join_once(plain, "copy/a", "cherry"), 1);
    assert_int_equal(join_once(plain, "a", "berry"), 0);
}

static void files_named_by_other_files_count(void **state) {
    (void)state;
    write_text("a", "@b");
    write_text("b", "@c");
    write_text("c", "cherry");
    write_text("d\xff", "date");
    assert_int_equal(join_once(plain, "a", "cherry"), 1);
    write_text("b", "@d\xff");
    assert_int_equal(join_once(plain, "a", "date"), 1);
    write_text("c", "no longer used");
    assert_int_equal(join_once(plain, "a", "date"), 0);
}

static void the_files_of_a_source_are_protected(void **state) {
    (void)state;
    write_text("a", "@b");
    write_text("b", "berry");
    write_text("c", "@gone");
    write_text("other", "berry");
    assert_int_equal(symlink("b", "link"), 0);
    /* The second store finds the results ready. */
    for (int run = 0; run < 2; run++) {
        brume_store *store = open_store(plain);
        brume_error error;
        assert_true(fetch_gives(start_join(store, "a", NULL), "berry"));
        assert_true(fetch_gives(start_join(store, "c", NULL), ""));
        assert_false(brume_store_protect_sources(store, "a", &error));
        assert_false(brume_store_protect_sources(store, "link", &error));
        assert_contains(error.message, "link: it is an input");
        assert_true(brume_store_protect_sources(store, "other", &error));
        assert_true(brume_store_protect_sources(store, "gone", &error));
        brume_store_close(store);
    }
}

static void a_missing_file_warns_every_time_until_it_appears(void **state) {
    (void)state;
    captured_log captured;
    capture_log(&captured);
    const brume_store_desc logged = {.log = &captured.log};
    write_text("a", "@b");
    assert_int_equal(join_once(logged, "a", ""), 1);
    assert_int_equal(join_once(logged, "a", ""), 0);
    write_text("b", "berry");
    assert_int_equal(join_once(logged, "a", "berry"), 1);
    assert_string_equal(captured.text, "a: b is missing\na: b is missing\n");
}

static void settings_count_but_not_their_spelling(void **state) {
    (void)state;
    write_text("a", "apple");
    brume_store *store = open_store(plain);
    assert_true(fetch_gives(start_join(store, "a", "{\"x\": 1, \"y\": 2}"), "apple"));
    assert_true(fetch_gives(start_join(store, "a", "{ \"y\":2,\"x\":1 }"), "apple"));
    assert_int_equal(brume_store_transcode_count(store), 1);
    assert_true(fetch_gives(start_join(store, "a", "{\"x\": 1, \"y\": 3}"), "apple"));
    assert_int_equal(brume_store_transcode_count(store), 2);
    assert_string_equal(fetch_error(start_join(store, "a", "[]")).message,
                        "a: the settings are not a JSON object");
    brume_store_close(store);
}

static void every_frame_of_a_sequence_counts(void **state) {
    (void)state;
    const char *paths[] = {"1", "2", "3"};
    const brume_fetch_desc sequence = {"join", paths, BRUME_COUNT(paths), .label = "#"};
    write_text("1", "a");
    write_text("2", "b");
    brume_store *store = open_store(plain);
    const brume_error error = fetch_error(brume_store_fetch(store, &sequence));
    assert_contains(error.message, "/3: cannot open");
    write_text("3", "c");
    assert_true(fetch_gives(brume_store_fetch(store, &sequence), "abc"));
    write_text("3", "d");
    assert_true(fetch_gives(brume_store_fetch(store, &sequence), "abd"));
    brume_store_close(store);
}

static void an_edit_that_keeps_size_and_time_is_seen(void **state) {
    (void)state;
    const struct timespec times[2] = {{.tv_sec = 1000}, {.tv_sec = 1000}};
    brume_store *store = open_store(plain);
    for (int letter = 'a'; letter <= 'z'; letter++) {
        char *text = repeat_letter(letter, 100000);
        write_text("a", text);
        assert_int_equal(utimensat(AT_FDCWD, "a", times, 0), 0);
        if (letter == 'a')
            wait_until_settled("a");
        assert_true(fetch_gives(start_join(store, "a", NULL), text));
        free(text);
    }
    brume_store_close(store);
}

static void a_known_file_is_not_read_again(void **state) {
    (void)state;
    char *text = repeat_letter('a', 100000);
    write_text("a", text);
    wait_until_settled("a");
    assert_int_equal(join_once(plain, "a", text), 1);

    const int watcher = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
    assert_true(inotify_add_watch(watcher, "a", IN_ACCESS) >= 0);
    char events[1024];
    assert_int_equal(join_once(plain, "a", text), 0);
    assert_int_equal(read(watcher, events, sizeof events), -1);
    write_text("a", text);
    assert_int_equal(join_once(plain, "a", text), 0);
    assert_true(read(watcher, events, sizeof events) > 0);
    close(watcher);
    free(text);
}

static void check_edit_during_transcode(const char *edited) {
    write_text("a", "@b");
    write_text("b", "half");
    unlink("gate");
    brume_store *store = open_store(plain);
    brume_fetch *fetch = start_join(store, "a", GATED);
    wait_for_job_at_gate();
    write_text(edited, "whole");
    open_gate();
    assert_contains(fetch_error(fetch).message, "changed while it was being read");
    assert_true(fetch_gives(start_join(store, "a", GATED), "whole"));
    wait_for_job_at_gate();
    assert_int_equal(brume_store_transcode_count(store), 2);
    brume_store_close(store);
}

static void a_source_that_is_being_written_stores_nothing(void **state) {
    (void)state;
    check_edit_during_transcode("a");
    check_edit_during_transcode("b");
}

/* A program that leaves a file "started" each time it starts. */
static void install_program(const char *version) {
    char *script = brume_format("#!/bin/sh\n: > started\nJOIN_VERSION=%s exec '%s' \"$@\"\n",
                                version, MOCK_TRANSCODER);
    write_text("program", script);
    free(script);
    assert_int_equal(chmod("program", 0700), 0);
    wait_until_settled("program");
}

static void the_version_counts_without_starting_the_program(void **state) {
    (void)state;
    const brume_store_desc desc = {.transcoder_path = "program"};
    write_text("a", "apple");
    install_program("1");
    assert_int_equal(join_once(desc, "a", "apple"), 1);
    assert_int_equal(unlink("started"), 0);
    assert_int_equal(join_once(desc, "a", "apple"), 0);
    assert_int_equal(access("started", F_OK), -1);
    install_program("1");
    assert_int_equal(join_once(desc, "a", "apple"), 0);
    install_program("2");
    assert_int_equal(join_once(desc, "a", "apple"), 1);
}

static void a_program_replaced_while_in_use_stores_nothing(void **state) {
    (void)state;
    const brume_store_desc desc = {.transcoder_path = "program"};
    write_text("a", "apple");
    write_text("b", "berry");
    install_program("1");
    join_once(desc, "a", "apple");
    brume_store *store = open_store(desc);
    assert_true(fetch_gives(start_join(store, "a", NULL), "apple"));
    install_program("2");
    assert_contains(fetch_error(start_join(store, "b", NULL)).message, "was replaced");
    brume_store_close(store);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STORE_TEST(a_second_fetch_transcodes_nothing),
        STORE_TEST(the_key_is_content_not_place_or_time),
        STORE_TEST(files_named_by_other_files_count),
        STORE_TEST(the_files_of_a_source_are_protected),
        STORE_TEST(a_missing_file_warns_every_time_until_it_appears),
        STORE_TEST(settings_count_but_not_their_spelling),
        STORE_TEST(every_frame_of_a_sequence_counts),
        STORE_TEST(an_edit_that_keeps_size_and_time_is_seen),
        STORE_TEST(a_known_file_is_not_read_again),
        STORE_TEST(a_source_that_is_being_written_stores_nothing),
        STORE_TEST(the_version_counts_without_starting_the_program),
        STORE_TEST(a_program_replaced_while_in_use_stores_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
