/* Arguments as callers of any version pass them.
 *
 * A struct that grows must put its new members past its old sizeof, never into the padding at its
 * end, which old programs may leave unset. */
#pragma once

#include "api/context.h"

/* Fails if the pointer is null. */
#define BRUME_REQUIRE(context, pointer) brume_require((context), (pointer), #pointer)

static inline bool brume_require(brume_context *context, const void *pointer, const char *name) {
    return pointer || brume_fail(&context->error, BRUME_ERROR_ARGUMENT, "%s is null", name);
}

/* Copies a descriptor into `*whole`, which is ours. Members that the caller's lacks become zero. */
#define BRUME_READ(context, given, whole)                                                          \
    brume_desc_read((given), (whole), sizeof *(whole), #given, &(context)->error)
bool brume_desc_read(const void *given, void *whole, size_t whole_bytes, const char *name,
                     brume_error *error);

/* Checks the caller's struct before the work that fills it is done. */
#define BRUME_EXPECT(context, answer) brume_size_check((answer), #answer, &(context)->error)
bool brume_size_check(const void *sized, const char *name, brume_error *error);

/* Fills as much of the caller's struct as it has, keeping its `struct_size`. Gives true. */
#define BRUME_ANSWER(answer, whole) brume_answer_write((answer), (whole), sizeof *(whole))
bool brume_answer_write(void *answer, const void *whole, size_t whole_bytes);

/* Nulls the handle that a call is to make, so that it stays null if the call fails. */
#define BRUME_MAKES(context, handle) (BRUME_REQUIRE(context, handle) && ((handle)->id = 0, true))
