/* What every test includes: cmocka, scratch files, and the optional public data. */
#pragma once

#include "base/log.h"
#include "base/memory.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>

#include <cmocka.h>

typedef struct test_path {
    char text[1024];
} test_path;

/* A path inside a folder of this process's own, which is removed when it exits. */
test_path scratch_path(const char *name);

/* A path inside ../shared. Skips the running test, saying why, if nothing is there. */
test_path shared_path(const char *name);

/* For a test that would take minutes under the sanitizers: skips it there, saying so. */
void skip_if_sanitized(void);

/* Collects messages, one a line. Pass `&captured.log`. */
typedef struct captured_log {
    brume_log log;
    char text[16384];
} captured_log;

void capture_log(captured_log *captured);

/* A repeatable sequence in [0, 1). */
double random_unit(uint64_t *state);

#define assert_near(value, expected, tolerance)                                                    \
    check_near((value), (expected), (tolerance), #value, __FILE__, __LINE__)
#define assert_contains(text, part) check_contains((text), (part), __FILE__, __LINE__)
/* For a call that returns false and fills `error` when it fails. */
#define assert_succeeds(call, error) check_succeeded((call), &(error), __FILE__, __LINE__)

void check_near(double value, double expected, double tolerance, const char *expression,
                const char *file, int line);
void check_contains(const char *text, const char *part, const char *file, int line);
void check_succeeded(bool succeeded, const brume_error *error, const char *file, int line);

/* Whether the validation layer checks the addresses that shaders use. */
bool shaders_are_instrumented(void);
