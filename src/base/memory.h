/* Allocation and growing arrays. Release everything with free().
 *
 * Sizes that come from input are checked against their limits first, so an allocation that still
 * fails ends the process with a message, and callers never see null. */
#pragma once

#include "base/error.h"

#include <stddef.h>
#include <stdlib.h>

#define BRUME_COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define BRUME_MIN(a, b) ((a) < (b) ? (a) : (b))
#define BRUME_MAX(a, b) ((a) > (b) ? (a) : (b))

/* For an allocation that a library makes. */
void brume_run_out_of_memory(void) __attribute__((noreturn));

/* The memory is zeroed. */
void *brume_allocate(size_t count, size_t item_bytes) __attribute__((returns_nonnull));
void *brume_reallocate(void *items, size_t count, size_t item_bytes)
    __attribute__((returns_nonnull));
void *brume_duplicate(const void *items, size_t count, size_t item_bytes)
    __attribute__((returns_nonnull));
char *brume_format(const char *format, ...) BRUME_PRINTF(1) __attribute__((returns_nonnull));

static inline size_t brume_divide_up(size_t value, size_t divisor) {
    return (value + divisor - 1) / divisor;
}

static inline size_t brume_round_up(size_t value, size_t multiple) {
    return brume_divide_up(value, multiple) * multiple;
}

/* A zeroed array is empty and ready for use. Growing moves the items. */
#define BRUME_ARRAY(type)                                                                          \
    struct {                                                                                       \
        type *items;                                                                               \
        size_t count, capacity;                                                                    \
    }

void *brume_array_grow(void *items, size_t *capacity, size_t needed, size_t item_bytes)
    __attribute__((returns_nonnull));

#define brume_array_reserve(array, needed)                                                         \
    ((array)->items =                                                                              \
         brume_array_grow((array)->items, &(array)->capacity, (needed), sizeof *(array)->items))

#define brume_array_push(array, ...)                                                               \
    do {                                                                                           \
        brume_array_reserve(array, (array)->count + 1);                                            \
        (array)->items[(array)->count] = (__VA_ARGS__);                                            \
        (array)->count++;                                                                          \
    } while (0)
