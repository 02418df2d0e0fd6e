/* What the store's tests share. Each test runs in a fresh working folder, with a store in "cache"
 * that uses the transcoder of mock_transcoder.c. */
#pragma once

#include "store/store.h"
#include "support/support.h"

#include <sys/types.h>

#define MOCK_TRANSCODER BRUME_BUILD_FOLDER "/tests/mock-transcode"
#define STORE_TEST(function) cmocka_unit_test_setup(function, enter_fresh_folder)

int enter_fresh_folder(void **state);

/* Fills in the folder and the transcoder where `desc` has none. */
brume_store *open_store(brume_store_desc desc);
brume_fetch *start_join(brume_store *store, const char *path, const char *settings_json);
/* Waits for the fetch and releases it. */
bool fetch_gives(brume_fetch *fetch, const char *expected);
brume_error fetch_error(brume_fetch *fetch);

/* Joins one file in a store of its own, checks the result and returns the count of transcodes. */
uint32_t join_once(brume_store_desc desc, const char *path, const char *expected);

void write_text(const char *path, const char *text);
/* Caller frees. */
char *repeat_letter(char letter, size_t count);
/* Until the store will trust the file's size and time. */
void wait_until_settled(const char *path);

/* With these settings a job stops, after reading its files, until the gate is opened. */
#define GATED "{\"gate\": \"gate\"}"
pid_t wait_for_job_at_gate(void);
void open_gate(void);

/* Runs `body` in a child process, whose exit status is what it returns. */
pid_t start_child(int (*body)(void));
int finish_child(pid_t child);
