/* A source as the content service holds it: one file, or an archive of several. Archives are tar,
 * plain or compressed with gzip or zstd, and zip. They may hold only regular files and folders,
 * all inside, and are bounded in count and in expanded size. */
#pragma once

#include "base/memory.h"

/* Leaves the source's files in `folder`, which exists and is empty, such that folder/name is the
 * main file or the #### pattern. BRUME_ERROR_FILE means a fault of the disk, not of the source. */
bool brume_source_unpack(int blob, const char *name, bool is_archive, const char *folder,
                         brume_error *error);

typedef BRUME_ARRAY(char *) brume_name_list;

void brume_name_list_free(brume_name_list *names);

/* Checks a whole archive, and gives the paths of its files. Any other file gives none. Free the
 * list even after a failure. */
bool brume_archive_list(int blob, brume_name_list *names, brume_error *error);

typedef struct brume_archive_member {
    char *name; /* in the archive */
    char *path; /* on this machine */
} brume_archive_member;

/* Writes a tar whose bytes depend only on the members' order, names and contents. */
bool brume_archive_write(int file, const brume_archive_member *members, size_t count,
                         brume_error *error);
