#include "service/backend/disk.h"

#include "base/file.h"
#include "store/locate.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <sodium.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#define UNFINISHED "unfinished"

enum {
    LOCK_TRIES = 100,
    LOCK_RETRY_MICROSECONDS = 10 * 1000
};

bool brume_disk_fail(const char *action, brume_error *error) {
    return brume_fail(error, BRUME_ERROR_FILE, "cannot %s the store: %s", action, strerror(errno));
}

static bool create_root(brume_disk *disk, const char *path, brume_error *error) {
    disk->path = path ? brume_locate_absolute(path) : brume_folder_create_temporary(error);
    disk->is_temporary = !path && disk->path;
    return path ? brume_folder_create(disk->path, error) : disk->is_temporary;
}

/* A process that was killed a moment ago may still hold it. */
static bool lock_root(const brume_disk *disk) {
    for (int tries = 1; flock(disk->root, LOCK_EX | LOCK_NB) != 0; tries++) {
        if (errno != EWOULDBLOCK || tries == LOCK_TRIES)
            return false;
        usleep(LOCK_RETRY_MICROSECONDS);
    }
    return true;
}

bool brume_disk_open(brume_disk *disk, const char *path, brume_error *error) {
    *disk = (brume_disk){.root = -1};
    if (!create_root(disk, path, error))
        return false;
    disk->root = open(disk->path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (disk->root < 0 || !lock_root(disk))
        return brume_fail(error, BRUME_ERROR_FILE, "%s: %s", disk->path,
                          errno == EWOULDBLOCK ? "another service is using it" : strerror(errno));
    char *unfinished = brume_format("%s/" UNFINISHED, disk->path);
    brume_folder_remove(unfinished);
    const bool succeeded = brume_folder_create(unfinished, error);
    free(unfinished);
    return succeeded;
}

void brume_disk_close(brume_disk *disk) {
    if (disk->is_temporary)
        brume_folder_remove(disk->path);
    if (disk->path && disk->root >= 0)
        close(disk->root);
    free(disk->path);
    *disk = (brume_disk){0};
}

bool brume_disk_read(const brume_disk *disk, const char *name, brume_writer *contents,
                     brume_error *error) {
    *contents = (brume_writer){0};
    const int file = openat(disk->root, name, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return errno == ENOENT || brume_disk_fail("read", error);
    char block[16384];
    ssize_t size;
    while ((size = read(file, block, sizeof block)) > 0)
        brume_write_bytes(contents, block, (size_t)size);
    const bool succeeded = size == 0 || brume_disk_fail("read", error);
    close(file);
    return succeeded;
}

static int is_visible(const struct dirent *entry) {
    return entry->d_name[0] != '.';
}

bool brume_disk_list(const brume_disk *disk, const char *folder, brume_name_list *names,
                     brume_error *error) {
    *names = (brume_name_list){0};
    struct dirent **entries;
    const int count = scandirat(disk->root, folder, &entries, is_visible, NULL);
    if (count < 0)
        return errno == ENOENT || brume_disk_fail("read", error);
    for (int i = 0; i < count; i++) {
        brume_array_push(names, brume_format("%s", entries[i]->d_name));
        free(entries[i]);
    }
    free(entries);
    return true;
}

/* A name lasts only once the folder that lists it has reached the disk. */
static bool flush_parent(const brume_disk *disk, const char *name) {
    char *parent = brume_path_beside(name, ".");
    const int folder = openat(disk->root, parent, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    free(parent);
    if (folder < 0)
        return false;
    const bool succeeded = fsync(folder) == 0;
    close(folder);
    return succeeded;
}

static bool create_parents(const brume_disk *disk, const char *name) {
    bool succeeded = true;
    for (const char *slash = strchr(name, '/'); slash && succeeded;
         slash = strchr(slash + 1, '/')) {
        char *folder = brume_format("%.*s", (int)(slash - name), name);
        succeeded = mkdirat(disk->root, folder, ACCESSPERMS) == 0 ? flush_parent(disk, folder)
                                                                  : errno == EEXIST;
        free(folder);
    }
    return succeeded;
}

bool brume_disk_write(const brume_disk *disk, const char *name, brume_bytes bytes,
                      brume_error *error) {
    brume_scratch scratch;
    const bool succeeded = brume_scratch_begin(disk, &scratch, error) &&
                           brume_scratch_append(&scratch, bytes, error) &&
                           brume_scratch_commit(&scratch, name, error);
    brume_scratch_end(&scratch);
    return succeeded;
}

bool brume_disk_remove(const brume_disk *disk, const char *name, brume_error *error) {
    return (unlinkat(disk->root, name, 0) == 0 ? flush_parent(disk, name) : errno == ENOENT) ||
           brume_disk_fail("write", error);
}

bool brume_scratch_begin(const brume_disk *disk, brume_scratch *scratch, brume_error *error) {
    uint64_t unique;
    randombytes_buf(&unique, sizeof unique);
    snprintf(scratch->name, sizeof scratch->name, UNFINISHED "/%016" PRIx64, unique);
    scratch->file =
        openat(disk->root, scratch->name, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, DEFFILEMODE);
    scratch->disk = scratch->file < 0 ? NULL : disk;
    return scratch->disk || brume_disk_fail("write", error);
}

bool brume_scratch_append(brume_scratch *scratch, brume_bytes bytes, brume_error *error) {
    return brume_file_append(scratch->file, bytes) || brume_disk_fail("write", error);
}

bool brume_scratch_hash(const brume_scratch *scratch, brume_hash *hash, brume_error *error) {
    return (lseek(scratch->file, 0, SEEK_SET) == 0 && brume_hash_file(scratch->file, hash)) ||
           brume_disk_fail("read", error);
}

bool brume_scratch_map(const brume_scratch *scratch, brume_bytes *bytes, brume_error *error) {
    const size_t size = (size_t)lseek(scratch->file, 0, SEEK_END);
    const void *data = size ? mmap(NULL, size, PROT_READ, MAP_PRIVATE, scratch->file, 0) : NULL;
    *bytes = data == MAP_FAILED ? (brume_bytes){0} : (brume_bytes){data, size};
    return data != MAP_FAILED || brume_disk_fail("read", error);
}

/* The file's time becomes that of the commit, however long the writing took. */
bool brume_scratch_commit(brume_scratch *scratch, const char *name, brume_error *error) {
    const brume_disk *disk = scratch->disk;
    return (fsync(scratch->file) == 0 && create_parents(disk, name) &&
            futimens(scratch->file, NULL) == 0 &&
            renameat(disk->root, scratch->name, disk->root, name) == 0 &&
            flush_parent(disk, name)) ||
           brume_disk_fail("write", error);
}

void brume_scratch_end(brume_scratch *scratch) {
    if (!scratch->disk)
        return;
    unlinkat(scratch->disk->root, scratch->name, 0);
    close(scratch->file);
    *scratch = (brume_scratch){0};
}

char *brume_scratch_folder_begin(const brume_disk *disk, brume_error *error) {
    char *path = brume_format("%s/" UNFINISHED "/XXXXXX", disk->path);
    if (mkdtemp(path))
        return path;
    brume_disk_fail("write", error);
    free(path);
    return NULL;
}

void brume_scratch_folder_end(char *path) {
    if (path)
        brume_folder_remove(path);
    free(path);
}
