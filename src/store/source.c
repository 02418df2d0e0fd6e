#include "store/source.h"

#include "base/file.h"
#include "base/jobs.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum {
    /* Hashing a smaller file is quicker than looking its hash up. */
    SMALLEST_REMEMBERED_BYTES = 32 << 10
};

brume_file_stamp brume_file_stamp_read(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return (brume_file_stamp){0};
    return (brume_file_stamp){
        .device = status.st_dev,
        .inode = status.st_ino,
        .size = (uint64_t)status.st_size,
        .modified_seconds = status.st_mtim.tv_sec,
        .modified_nanoseconds = status.st_mtim.tv_nsec,
        .changed_seconds = status.st_ctim.tv_sec,
        .changed_nanoseconds = status.st_ctim.tv_nsec,
    };
}

/* This goes by the time of change, which no program can set back. File systems that keep fractions
 * of a second tick at least every 10 ms; the coarsest of the others, FAT, every 2 s. */
bool brume_file_stamp_is_settled(const brume_file_stamp *stamp) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    const double age_seconds = (double)(now.tv_sec - stamp->changed_seconds) +
                               (double)(now.tv_nsec - stamp->changed_nanoseconds) * 1e-9;
    return age_seconds > (stamp->changed_nanoseconds ? 0.1 : 2.1);
}

static bool keeps_stamp(const brume_source_file *file) {
    const brume_file_stamp stamp = brume_file_stamp_read(file->path);
    return memcmp(&stamp, &file->stamp, sizeof stamp) == 0;
}

static bool recall_hash(brume_cache *cache, brume_hash key, brume_hash *hash) {
    brume_entry entry;
    if (!brume_cache_read(cache, key, &entry))
        return false;
    memcpy(hash, entry.payload.data, sizeof *hash);
    brume_entry_release(&entry);
    return true;
}

static bool hash_contents(brume_cache *cache, brume_source_file *file, int descriptor) {
    if (!file->settled || file->stamp.size < SMALLEST_REMEMBERED_BYTES)
        return brume_hash_file(descriptor, &file->hash);
    const brume_hash key = brume_cache_key("hash", BRUME_BYTES(file->stamp));
    if (recall_hash(cache, key, &file->hash))
        return true;
    if (!brume_hash_file(descriptor, &file->hash))
        return false;
    if (keeps_stamp(file))
        brume_cache_remember(cache, key, BRUME_BYTES(file->hash));
    return true;
}

static bool examine_file(brume_cache *cache, brume_source_file *file, brume_error *error) {
    file->stamp = brume_file_stamp_read(file->path);
    file->settled = brume_file_stamp_is_settled(&file->stamp);
    file->hash = (brume_hash){0};
    int descriptor;
    size_t size;
    if (!brume_file_open(file->path, &descriptor, &size, error))
        return false;
    const bool succeeded =
        hash_contents(cache, file, descriptor) ||
        brume_fail(error, BRUME_ERROR_FILE, "%s: cannot read: %s", file->path, strerror(errno));
    close(descriptor);
    return succeeded;
}

typedef struct examination {
    brume_cache *cache;
    brume_source_file *files;
    brume_error *errors; /* one for each file */
} examination;

static void examine_one(void *user, size_t index) {
    const examination *work = user;
    examine_file(work->cache, &work->files[index], &work->errors[index]);
}

/* Examines the files from `first` on, and reports the first that cannot be read. */
static bool examine_files(brume_source *source, size_t first, brume_error *error) {
    const size_t count = source->files.count - first;
    examination work = {source->cache, source->files.items + first,
                        brume_allocate(count, sizeof(brume_error))};
    brume_parallel_for(count, examine_one, &work);
    size_t failed = 0;
    while (failed < count && work.errors[failed].code == BRUME_OK)
        failed++;
    if (failed < count)
        *error = work.errors[failed];
    free(work.errors);
    return failed == count;
}

bool brume_source_open(brume_source *source, brume_cache *cache, const char *const *paths,
                       size_t path_count, brume_error *error) {
    *source = (brume_source){
        .cache = cache,
        .main_count = path_count,
        .dependency_names = json_object(),
    };
    const size_t folder_length = (size_t)(brume_path_name(paths[0]) - paths[0]);
    for (size_t i = 0; i < path_count; i++) {
        const bool beside = strncmp(paths[i], paths[0], folder_length) == 0;
        const brume_source_file file = {
            .path = brume_format("%s", paths[i]),
            .name = brume_format("%s", beside ? paths[i] + folder_length : paths[i]),
        };
        brume_array_push(&source->files, file);
    }
    return examine_files(source, 0, error);
}

static void keep_first_files(brume_source *source, size_t count) {
    for (size_t i = count; i < source->files.count; i++) {
        free(source->files.items[i].path);
        free(source->files.items[i].name);
    }
    source->files.count = count;
    json_object_clear(source->dependency_names);
}

void brume_source_close(brume_source *source) {
    keep_first_files(source, 0);
    free(source->files.items);
    json_decref(source->dependency_names);
}

static void add_dependency(brume_source *source, const char *name) {
    if (json_object_get(source->dependency_names, name))
        return;
    json_object_set_new_nocheck(source->dependency_names, name, json_null());
    const brume_source_file file = {
        .path = brume_path_beside(source->files.items[0].path, name),
        .name = brume_format("%s", name),
    };
    brume_array_push(&source->files, file);
}

void brume_source_depend(brume_source *source, const char *name) {
    const size_t first = source->files.count;
    add_dependency(source, name);
    brume_error missing;
    examine_files(source, first, &missing);
}

void brume_source_set_dependencies(brume_source *source, brume_bytes names) {
    keep_first_files(source, source->main_count);
    const char *text = names.data;
    for (size_t offset = 0; offset < names.size; offset += strlen(text + offset) + 1)
        add_dependency(source, text + offset);
    brume_error missing;
    examine_files(source, source->main_count, &missing);
}

brume_writer brume_source_list_dependencies(const brume_source *source) {
    brume_writer names = {0};
    for (size_t i = source->main_count; i < source->files.count; i++) {
        const char *name = source->files.items[i].name;
        brume_write_bytes(&names, name, strlen(name) + 1);
    }
    return names;
}

brume_hash brume_source_hash(const brume_source *source) {
    brume_writer manifest = {0};
    for (size_t i = 0; i < source->files.count; i++) {
        const brume_source_file *file = &source->files.items[i];
        brume_write_bytes(&manifest, file->name, strlen(file->name) + 1);
        brume_write_bytes(&manifest, &file->hash, sizeof file->hash);
    }
    const brume_hash hash = brume_hash_bytes(brume_writer_bytes(&manifest));
    free(manifest.items);
    return hash;
}

static bool has_changed(brume_cache *cache, const brume_source_file *file) {
    if (!keeps_stamp(file))
        return true;
    if (file->settled)
        return false;
    brume_source_file again = *file;
    brume_error missing;
    examine_file(cache, &again, &missing);
    return !brume_hash_equal(again.hash, file->hash);
}

const char *brume_source_find_change(const brume_source *source) {
    for (size_t i = 0; i < source->files.count; i++)
        if (has_changed(source->cache, &source->files.items[i]))
            return source->files.items[i].name;
    return NULL;
}
