#include "api/arguments.h"

#include <string.h>

/* Far above any struct's size, so that a `struct_size` that was never set is usually caught. */
enum {
    MAX_STRUCT_BYTES = 4096
};

static size_t size_of(const void *sized) {
    return *(const size_t *)sized;
}

bool brume_size_check(const void *sized, const char *name, brume_error *error) {
    if (!sized)
        return brume_fail(error, BRUME_ERROR_ARGUMENT, "%s is null", name);
    const size_t size = size_of(sized);
    if (size < sizeof(size_t) || size > MAX_STRUCT_BYTES || size % sizeof(size_t))
        return brume_fail(error, BRUME_ERROR_ARGUMENT,
                          "the struct_size of %s is %zu; set it to the struct's sizeof", name,
                          size);
    return true;
}

bool brume_desc_read(const void *given, void *whole, size_t whole_bytes, const char *name,
                     brume_error *error) {
    memset(whole, 0, whole_bytes);
    if (!brume_size_check(given, name, error))
        return false;
    for (size_t offset = whole_bytes; offset < size_of(given); offset++)
        if (((const uint8_t *)given)[offset])
            return brume_fail(error, BRUME_ERROR_UNSUPPORTED,
                              "%s sets a field that is newer than Brume %s", name, BRUME_VERSION);
    memcpy(whole, given, BRUME_MIN(size_of(given), whole_bytes));
    return true;
}

bool brume_answer_write(void *answer, const void *whole, size_t whole_bytes) {
    const size_t size = size_of(answer);
    memset(answer, 0, size);
    memcpy(answer, whole, BRUME_MIN(size, whole_bytes));
    *(size_t *)answer = size;
    return true;
}

brume_result brume_call_result(brume_context *context, bool succeeded) {
    if (succeeded)
        return BRUME_OK;
    if (context->error.code != BRUME_PENDING) {
        context->failure = context->error;
        brume_log_print(&context->log, BRUME_LOG_ERROR, "%s", context->failure.message);
    }
    return context->error.code;
}
