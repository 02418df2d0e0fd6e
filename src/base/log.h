/* Messages and progress on their way to the host. A null log, or a null function, drops them. */
#pragma once

#include "base/error.h"

typedef struct brume_log {
    brume_log_function *message;
    brume_progress_function *progress;
    void *user;
} brume_log;

void brume_log_print(const brume_log *log, brume_log_level level, const char *format, ...)
    BRUME_PRINTF(3);
void brume_log_progress(const brume_log *log, const char *label, float fraction);
