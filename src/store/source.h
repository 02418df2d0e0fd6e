/* A source is a set of files: its main files, and those that they name. */
#pragma once

#include "store/cache.h"

#include <jansson.h>

/* What changes whenever a file does. All zero for a missing file. */
typedef struct brume_file_stamp {
    uint64_t device, inode, size;
    int64_t modified_seconds, modified_nanoseconds, changed_seconds, changed_nanoseconds;
} brume_file_stamp;

brume_file_stamp brume_file_stamp_read(const char *path);
/* False while the file is so new that another edit might leave its stamp the same. */
bool brume_file_stamp_is_settled(const brume_file_stamp *stamp);

typedef struct brume_source_file {
    char *path;
    char *name;      /* as the first main file would name it */
    brume_hash hash; /* zero if the file cannot be read */
    brume_file_stamp stamp;
    bool settled;
} brume_source_file;

typedef struct brume_source {
    brume_cache *cache; /* remembers hashes by stamp */
    BRUME_ARRAY(brume_source_file) files;
    size_t main_count;
    json_t *dependency_names; /* an object, used as a set */
} brume_source;

/* Hashes the main files, which must be readable. Close the source even if this fails. */
bool brume_source_open(brume_source *source, brume_cache *cache, const char *const *paths,
                       size_t path_count, brume_error *error);
void brume_source_close(brume_source *source);

/* Hashes one more file, or notes that it is missing. */
void brume_source_depend(brume_source *source, const char *name);
/* Replaces the files other than the main ones by a list of names, each with its terminator. */
void brume_source_set_dependencies(brume_source *source, brume_bytes names);
brume_writer brume_source_list_dependencies(const brume_source *source);

/* The hash of the manifest: every file's name and hash. */
brume_hash brume_source_hash(const brume_source *source);
/* The name of a file that has changed since it was hashed, or null. */
const char *brume_source_find_change(const brume_source *source);
