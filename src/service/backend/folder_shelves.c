/* Each blob is a file, in the folder of its shelf. */
#include "service/backend/backend.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>

typedef struct folder_shelves {
    brume_shelves calls;
    const brume_disk *disk;
} folder_shelves;

const char *const brume_shelf_folders[BRUME_SHELF_COUNT] = {"sources", "disposable"};

brume_blob_name brume_shelf_name(brume_shelf shelf, brume_hash hash) {
    brume_blob_name name;
    snprintf(name.text, sizeof name.text, "%s/%s", brume_shelf_folders[shelf],
             brume_hash_to_text(hash).text);
    return name;
}

static const brume_disk *disk_of(brume_shelves *shelves) {
    return ((folder_shelves *)shelves)->disk;
}

static bool put_blob(brume_shelves *shelves, brume_shelf shelf, brume_hash hash,
                     brume_scratch *contents, brume_error *error) {
    (void)shelves;
    return brume_scratch_commit(contents, brume_shelf_name(shelf, hash).text, error);
}

/* A blob only ever moves to the sources, so one that is looked for there last is never missed. */
static bool open_blob(brume_shelves *shelves, brume_hash hash, int *file, brume_error *error) {
    *file = -1;
    for (int shelf = BRUME_SHELF_COUNT - 1; shelf >= 0 && *file < 0; shelf--) {
        *file = openat(disk_of(shelves)->root, brume_shelf_name(shelf, hash).text,
                       O_RDONLY | O_CLOEXEC);
        if (*file < 0 && errno != ENOENT)
            return brume_disk_fail("read", error);
    }
    return true;
}

static bool examine_blob(brume_shelves *shelves, brume_shelf shelf, brume_hash hash,
                         brume_blob_status *status, brume_error *error) {
    *status = (brume_blob_status){0};
    struct stat file;
    if (fstatat(disk_of(shelves)->root, brume_shelf_name(shelf, hash).text, &file, 0) != 0)
        return errno == ENOENT || brume_disk_fail("read", error);
    *status = (brume_blob_status){true, (double)file.st_mtim.tv_sec +
                                            (double)file.st_mtim.tv_nsec * 1e-9};
    return true;
}

static bool list_blobs(brume_shelves *shelves, brume_name_list *names, brume_error *error) {
    return brume_disk_list(disk_of(shelves), brume_shelf_folders[BRUME_SHELF_DISPOSABLE], names,
                           error);
}

static bool remove_blob(brume_shelves *shelves, brume_hash hash, brume_error *error) {
    return brume_disk_remove(disk_of(shelves), brume_shelf_name(BRUME_SHELF_DISPOSABLE, hash).text,
                             error);
}

static void close_shelves(brume_shelves *shelves) {
    free(shelves);
}

brume_shelves *brume_folder_shelves_open(const brume_disk *disk) {
    folder_shelves *self = brume_allocate(1, sizeof *self);
    *self = (folder_shelves){
        {put_blob, open_blob, examine_blob, list_blobs, remove_blob, close_shelves}, disk};
    return &self->calls;
}
