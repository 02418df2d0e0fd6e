/* Words and numbers that people type. */
#pragma once

#include "base/error.h"

#include <stddef.h>
#include <stdint.h>

/* Lists of names end with a null. Letter case is ignored, and '-' is the same as '_'. */
bool brume_names_match(const char *a, const char *b);

/* The name that is the fewest edits from `word`. The list must not be empty. */
const char *brume_nearest_name(const char *word, const char *const *names);

/* Finds `word`, or fails with `code` and: unknown <noun> "<word>"; did you mean "<nearest>"? */
bool brume_name_find(const char *word, const char *const *names, const char *noun,
                     brume_result code, size_t *index, brume_error *error);

/* Reads a finite number, with a decimal point in every locale. Returns what follows it, or null. */
const char *brume_number_parse(const char *text, double *number);

/* The whole text is a number with a unit such as "M", "MB" or "MiB", all powers of 1024, or none.
 */
bool brume_size_parse(const char *text, double *bytes);

/* As snprintf, with a decimal point in every locale. */
void brume_text_print(char *text, size_t size, const char *format, ...) BRUME_PRINTF(3);
