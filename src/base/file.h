/* Files and paths. Errors from here name the file. */
#pragma once

#include "base/bytes.h"

/* Opens a regular file for reading. The caller closes the descriptor. */
bool brume_file_open(const char *path, int *descriptor, size_t *size, brume_error *error);

/* Writes all of `bytes`, or leaves the cause in errno. */
bool brume_file_append(int descriptor, brume_bytes bytes);

/* Appends the whole of the regular file `source`, or leaves the cause in errno. */
bool brume_file_append_file(int descriptor, int source);

/* Reads a whole regular file into `contents`, which the caller frees. For files that others may
 * be changing. A file over `limit_bytes` is refused unread. */
bool brume_file_read(const char *path, size_t limit_bytes, brume_writer *contents,
                     brume_error *error);

/* Maps a whole regular file, read only. The bytes outlive the file's removal. */
bool brume_file_map(const char *path, brume_bytes *mapping, brume_error *error);
void brume_file_unmap(brume_bytes mapping);
/* Gives back the memory that reading a part of a mapping took. It can still be read. */
void brume_file_release_pages(brume_bytes part);

/* A file that appears whole or not at all: append to it, or write to `temporary_path`, then commit
 * or discard. A device or pipe, such as /dev/null, is never replaced: it is its own
 * `temporary_path`. */
typedef struct brume_draft {
    char *name; /* as it was given, for errors */
    char *path;
    char *temporary_path; /* an empty file beside `path`, with the same extension */
    int descriptor;       /* from the first append on */
    bool is_open;
} brume_draft;

/* How the name of every temporary file starts. */
#define BRUME_DRAFT_PREFIX ".brume-"

bool brume_draft_begin(const char *path, brume_draft *draft, brume_error *error);
/* Whether it is a device or a pipe, which gets its bytes at once. */
bool brume_draft_is_in_place(const brume_draft *draft);
bool brume_draft_append(brume_draft *draft, brume_bytes bytes, brume_error *error);
/* Both end the draft. A failed commit discards. Discarding a zeroed or ended draft is harmless. */
bool brume_draft_commit(brume_draft *draft, brume_error *error);
void brume_draft_discard(brume_draft *draft);

/* Writes through a draft. */
bool brume_file_write(const char *path, brume_bytes bytes, brume_error *error);

/* Creates the folder and its missing parents. */
bool brume_folder_create(const char *path, brume_error *error);

/* The absolute path of a new, empty folder under TMPDIR, or null. The caller frees it. */
char *brume_folder_create_temporary(brume_error *error);
/* With all that it holds. Links are not followed. */
void brume_folder_remove(const char *path);

/* `relative` as seen from the folder that holds `file`; an absolute path stays. Caller frees. */
char *brume_path_beside(const char *file, const char *relative);
/* Whether it starts with http:// or https://. */
bool brume_path_is_url(const char *path);
/* A copy of the first `length` characters, less the slashes at their end. The caller frees it. */
char *brume_url_trim(const char *url, size_t length);
/* The part after the last slash. */
const char *brume_path_name(const char *path);
/* `extension` includes its dot. Letter case is ignored. */
bool brume_path_has_extension(const char *path, const char *extension);
