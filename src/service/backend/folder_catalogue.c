/* Each key is a file under catalogue/, with a slash for each dot. A revision is a hash of the
 * value. No other process uses the folder, so a mutex makes comparing and writing one step. */
#include "service/backend/backend.h"

#include <pthread.h>

enum {
    MUTEX_COUNT = 64
};

typedef struct folder_catalogue {
    brume_catalogue calls;
    const brume_disk *disk;
    pthread_mutex_t mutexes[MUTEX_COUNT]; /* by the key's hash */
} folder_catalogue;

static char *file_name(const char *key) {
    char *name = brume_format("catalogue/%s", key);
    for (char *dot = strchr(name, '.'); dot; dot = strchr(dot, '.'))
        *dot = '/';
    return name;
}

static uint64_t fingerprint(brume_bytes bytes) {
    uint64_t number = 0;
    if (bytes.size) {
        const brume_hash hash = brume_hash_bytes(bytes);
        memcpy(&number, hash.bytes, sizeof number);
    }
    return number;
}

static bool read_key(brume_catalogue *catalogue, const char *key, brume_writer *value,
                     uint64_t *revision, brume_error *error) {
    char *name = file_name(key);
    const bool succeeded =
        brume_disk_read(((folder_catalogue *)catalogue)->disk, name, value, error);
    free(name);
    *revision = fingerprint(brume_writer_bytes(value));
    return succeeded;
}

static bool write_key(brume_catalogue *catalogue, const char *key, brume_bytes value,
                      uint64_t revision, bool *is_written, brume_error *error) {
    folder_catalogue *self = (folder_catalogue *)catalogue;
    pthread_mutex_t *mutex =
        &self->mutexes[fingerprint((brume_bytes){key, strlen(key)}) % MUTEX_COUNT];
    char *name = file_name(key);
    brume_writer present;
    uint64_t present_revision;
    pthread_mutex_lock(mutex);
    bool succeeded = read_key(catalogue, key, &present, &present_revision, error);
    *is_written = succeeded && present_revision == revision;
    if (*is_written)
        succeeded = value.size ? brume_disk_write(self->disk, name, value, error)
                               : brume_disk_remove(self->disk, name, error);
    pthread_mutex_unlock(mutex);
    free(present.items);
    free(name);
    return succeeded;
}

static bool list_keys(brume_catalogue *catalogue, const char *group, brume_name_list *keys,
                      brume_error *error) {
    char *folder = file_name(group);
    const bool succeeded =
        brume_disk_list(((folder_catalogue *)catalogue)->disk, folder, keys, error);
    free(folder);
    for (size_t i = 0; i < keys->count; i++) {
        char *name = keys->items[i];
        keys->items[i] = brume_format("%s.%s", group, name);
        free(name);
    }
    return succeeded;
}

static void close_catalogue(brume_catalogue *catalogue) {
    free(catalogue);
}

brume_catalogue *brume_folder_catalogue_open(const brume_disk *disk) {
    folder_catalogue *self = brume_allocate(1, sizeof *self);
    self->calls = (brume_catalogue){read_key, write_key, list_keys, close_catalogue};
    self->disk = disk;
    for (size_t i = 0; i < MUTEX_COUNT; i++)
        pthread_mutex_init(&self->mutexes[i], NULL);
    return &self->calls;
}
