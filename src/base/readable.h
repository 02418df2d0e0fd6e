/* Bytes that are in memory, or in a file that others may cut short or overwrite at any moment.
 * Such a file is never mapped, since touching a page that it has lost would end the process. */
#pragma once

#include "base/bytes.h"

#include <sys/stat.h>

typedef struct brume_readable {
    brume_bytes bytes; /* of a file, only the size that it had when it was opened */
    bool is_file;
    int descriptor;
    struct stat status; /* when it was opened */
} brume_readable;

/* Its error names the file. The bytes outlive the file's removal. */
bool brume_readable_open(const char *path, brume_readable *file, brume_error *error);
/* Harmless for bytes in memory. */
void brume_readable_close(brume_readable *readable);

/* Up to `size` bytes from `offset` on; fewer if no more can be read. Those of a file replace what
 * `buffer` held, which the caller frees. Any thread may call it. */
brume_bytes brume_readable_part(const brume_readable *readable, uint64_t offset, uint64_t size,
                                brume_writer *buffer);

/* Whether a file's size or its time of change differ from those that it was opened with. */
bool brume_readable_has_changed(const brume_readable *readable);

/* Whether both are of one file, with no change between them. */
bool brume_file_status_equal(const struct stat *a, const struct stat *b);
