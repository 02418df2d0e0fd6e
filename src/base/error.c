#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>

void brume_error_set(brume_error *error, brume_result code, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    error->code = code;
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
}

void brume_error_prefix(brume_error *error, const char *format, ...) {
    const brume_error cause = *error;
    char context[sizeof error->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(context, sizeof context, format, arguments);
    va_end(arguments);
    brume_error_set(error, cause.code, "%s: %s", context, cause.message);
}
