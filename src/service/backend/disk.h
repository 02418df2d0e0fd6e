/* The service's own folder. Names are relative to it, and only the errors of opening show where it
 * is. What is committed survives a loss of power. Thread safe. */
#pragma once

#include "base/hash.h"
#include "net/archive.h"

/* Zeroed, it is closed. */
typedef struct brume_disk {
    char *path;
    int root;
    bool is_temporary;
} brume_disk;

/* Creates and locks the folder, and removes what an earlier process left unfinished. With a null
 * path, it lasts until it is closed. Close it even if this fails. */
bool brume_disk_open(brume_disk *disk, const char *path, brume_error *error);
void brume_disk_close(brume_disk *disk);

/* Always false. It gives errno's cause for failing to "read" or "write". */
bool brume_disk_fail(const char *action, brume_error *error);

/* A missing file gives no bytes, and a missing folder no names. The caller frees both. */
bool brume_disk_read(const brume_disk *disk, const char *name, brume_writer *contents,
                     brume_error *error);
bool brume_disk_list(const brume_disk *disk, const char *folder, brume_name_list *names,
                     brume_error *error);
bool brume_disk_write(const brume_disk *disk, const char *name, brume_bytes bytes,
                      brume_error *error);
/* A missing file is no error. */
bool brume_disk_remove(const brume_disk *disk, const char *name, brume_error *error);

/* A file that is being written. Zeroed, it has ended. */
typedef struct brume_scratch {
    const brume_disk *disk;
    int file;
    char name[48];
} brume_scratch;

bool brume_scratch_begin(const brume_disk *disk, brume_scratch *scratch, brume_error *error);
bool brume_scratch_append(brume_scratch *scratch, brume_bytes bytes, brume_error *error);
bool brume_scratch_hash(const brume_scratch *scratch, brume_hash *hash, brume_error *error);
/* Release the bytes with brume_file_unmap. */
bool brume_scratch_map(const brume_scratch *scratch, brume_bytes *bytes, brume_error *error);
/* Gives the file a name, in place of any that has it. It stays open. */
bool brume_scratch_commit(brume_scratch *scratch, const char *name, brume_error *error);
/* Removes the file unless it was committed. */
void brume_scratch_end(brume_scratch *scratch);

/* The absolute path of a new, empty folder, or null. Ending it removes it, and frees the path. */
char *brume_scratch_folder_begin(const brume_disk *disk, brume_error *error);
void brume_scratch_folder_end(char *path);
