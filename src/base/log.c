#include "base/log.h"

#include <stdarg.h>
#include <stdio.h>

void brume_log_print(const brume_log *log, brume_log_level level, const char *format, ...) {
    if (!log || !log->message)
        return;
    char message[2048];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    log->message(log->user, level, message);
}

void brume_log_progress(const brume_log *log, const char *label, float fraction) {
    if (log && log->progress)
        log->progress(log->user, label, fraction);
}
