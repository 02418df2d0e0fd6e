#include "base/memory.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

_Noreturn void brume_run_out_of_memory(void) {
    fputs("brume: out of memory\n", stderr);
    _Exit(EXIT_FAILURE);
}

void *brume_allocate(size_t count, size_t item_bytes) {
    void *items = calloc(BRUME_MAX(count, 1), item_bytes);
    if (!items)
        brume_run_out_of_memory();
    return items;
}

void *brume_reallocate(void *items, size_t count, size_t item_bytes) {
    items = reallocarray(items, BRUME_MAX(count, 1), item_bytes);
    if (!items)
        brume_run_out_of_memory();
    return items;
}

void *brume_duplicate(const void *items, size_t count, size_t item_bytes) {
    void *copy = brume_reallocate(NULL, count, item_bytes);
    return count ? memcpy(copy, items, count * item_bytes) : copy;
}

char *brume_format(const char *format, ...) {
    char *text = NULL;
    va_list arguments;
    va_start(arguments, format);
    const int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    if (length < 0)
        brume_run_out_of_memory();
    return text;
}

void *brume_array_grow(void *items, size_t *capacity, size_t needed, size_t item_bytes) {
    if (items && needed <= *capacity)
        return items;
    *capacity = BRUME_MAX(needed, 2 * *capacity);
    return brume_reallocate(items, *capacity, item_bytes);
}
