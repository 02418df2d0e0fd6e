/* A JetStream key-value bucket. Keys are read and written through its stream: the library's own
 * calls may read a replica that lags, and cannot make a removal depend on a revision. */
#include "service/backend/backend.h"
#include "service/backend/nats.h"

#define BUCKET "brume"

enum {
    LIST_MILLISECONDS = 5000
};

typedef struct nats_catalogue {
    brume_catalogue calls;
    brume_nats nats;
    kvStore *bucket;
} nats_catalogue;

static char *subject_of(const char *key) {
    return brume_format("$KV." BUCKET ".%s", key);
}

/* A removed key leaves a message with no bytes. */
static bool read_key(brume_catalogue *catalogue, const char *key, brume_writer *value,
                     uint64_t *revision, brume_error *error) {
    char *subject = subject_of(key);
    natsMsg *message;
    const bool succeeded = brume_nats_read_last(&((nats_catalogue *)catalogue)->nats, "KV_" BUCKET,
                                                subject, &message, error);
    free(subject);
    *value = (brume_writer){0};
    *revision = message ? natsMsg_GetSequence(message) : 0;
    if (message && natsMsg_GetDataLength(message) > 0)
        brume_write_bytes(value, natsMsg_GetData(message), (size_t)natsMsg_GetDataLength(message));
    natsMsg_Destroy(message);
    return succeeded;
}

static bool write_key(brume_catalogue *catalogue, const char *key, brume_bytes value,
                      uint64_t revision, bool *is_written, brume_error *error) {
    char *subject = subject_of(key);
    const bool succeeded =
        brume_nats_append(&((nats_catalogue *)catalogue)->nats, subject, value,
                          value.size ? NULL : "DEL", revision, is_written, error);
    free(subject);
    return succeeded;
}

/* A watcher gives a null entry after those that were there when it started. */
static bool list_keys(brume_catalogue *catalogue, const char *group, brume_name_list *keys,
                      brume_error *error) {
    nats_catalogue *self = (nats_catalogue *)catalogue;
    *keys = (brume_name_list){0};
    if (!brume_nats_check_connected(&self->nats, error))
        return false;
    char *pattern = brume_format("%s.*", group);
    kvWatchOptions options = {.IgnoreDeletes = true, .MetaOnly = true};
    kvWatcher *watcher = NULL;
    natsStatus status = kvStore_Watch(&watcher, self->bucket, pattern, &options);
    while (status == NATS_OK) {
        kvEntry *entry = NULL;
        status = kvWatcher_Next(&entry, watcher, LIST_MILLISECONDS);
        if (!entry)
            break;
        brume_array_push(keys, brume_format("%s", kvEntry_Key(entry)));
        kvEntry_Destroy(entry);
    }
    kvWatcher_Destroy(watcher);
    free(pattern);
    return brume_nats_check(status, error);
}

static void close_catalogue(brume_catalogue *catalogue) {
    nats_catalogue *self = (nats_catalogue *)catalogue;
    kvStore_Destroy(self->bucket);
    brume_nats_close(&self->nats);
    free(self);
}

bool brume_nats_catalogue_open(const char *url, brume_catalogue **catalogue, brume_error *error) {
    nats_catalogue *self = brume_allocate(1, sizeof *self);
    self->calls = (brume_catalogue){read_key, write_key, list_keys, close_catalogue};
    *catalogue = &self->calls;
    if (!brume_nats_open(&self->nats, url, error))
        return false;
    natsStatus status = js_KeyValue(&self->bucket, self->nats.streams, BUCKET);
    if (status == NATS_NOT_FOUND) {
        kvConfig config = {.Bucket = BUCKET, .History = 1, .StorageType = js_FileStorage};
        status = js_CreateKeyValue(&self->bucket, self->nats.streams, &config);
    }
    if (status == NATS_NO_RESPONDERS)
        return brume_fail(error, BRUME_ERROR_NETWORK, "NATS: the server has no JetStream");
    return brume_nats_check(status, error);
}
