/* A function that can fail returns false and fills the brume_error that is its last argument. */
#pragma once

#include <brume/result.h>
#include <stdbool.h>

#define BRUME_PRINTF(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

typedef struct brume_error {
    brume_result code;
    char message[1024];
} brume_error;

void brume_error_set(brume_error *error, brume_result code, const char *format, ...)
    BRUME_PRINTF(3);

/* Puts "<context>: " before the message. Callers add the file's name this way, once. */
void brume_error_prefix(brume_error *error, const char *format, ...) BRUME_PRINTF(2);

/* For `return brume_fail(...)`. They are macros so that static analysis sees the false. */
#define brume_fail(...) (brume_error_set(__VA_ARGS__), false)
#define brume_fail_within(...) (brume_error_prefix(__VA_ARGS__), false)
