/* Numbered files. A pattern has a place for the number in its last component: `####` (any count of
 * `#`), `%04d`, `%d`, `$F4` or `$F`. With several places, the last one counts. Except for `##` and
 * longer, a place that a letter or digit follows is ordinary text. */
#pragma once

#include "base/log.h"

#include <stddef.h>
#include <stdint.h>

typedef struct brume_sequence {
    char **paths;
    int64_t *numbers; /* rising; one for each path */
    size_t count;     /* at least 1 */
} brume_sequence;

bool brume_sequence_is_pattern(const char *path);

/* The files that `path` stands for, in numeric order:
 * - a file that exists is a sequence of one, numbered 0, whatever its name looks like;
 * - a pattern matches any count of digits, so padded and unpadded numbers both work;
 * - a folder gives its files with `extension` (".vdb"), by the last number in their names. If they
 *   form several sequences, the longest is taken, with a note.
 * Gaps in the numbers get one warning. Errors and messages name `path`. */
bool brume_sequence_find(const char *path, const char *extension, const brume_log *log,
                         brume_sequence *sequence, brume_error *error);
void brume_sequence_free(brume_sequence *sequence);

/* The pattern with `number` in its place, padded with zeros; a copy if there is no place. The
 * caller frees it. */
char *brume_sequence_name(const char *pattern, int64_t number);

/* The path with #### for the last number in its name; a copy if it has none, or another extension.
 * The caller frees it. */
char *brume_sequence_pattern(const char *path, const char *extension);
