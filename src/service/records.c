#include "service/records.h"

#include "base/jobs.h"

#include <stdio.h>

enum {
    MEMORY_SLOTS = 4096,
    MEMORY_SECONDS = 1
};

struct brume_record_memory {
    pthread_mutex_t mutex;
    struct memory_slot {
        brume_record_key key;
        json_t *record;
        double end_seconds;
    } slots[MEMORY_SLOTS];
};

brume_record_key brume_record_key_of(const char *group, brume_hash hash) {
    brume_record_key key;
    snprintf(key.text, sizeof key.text, "%s.%s", group, brume_hash_to_text(hash).text);
    return key;
}

static bool read_revision(brume_service *service, const char *key, json_t **record,
                          uint64_t *revision, brume_error *error) {
    brume_writer value = {0};
    const bool is_read = service->catalogue->read(service->catalogue, key, &value, revision, error);
    *record = is_read ? json_loadb((const char *)value.items, value.count, 0, NULL) : NULL;
    free(value.items);
    return is_read && (*record || !value.count ||
                       brume_fail(error, BRUME_ERROR_FILE, "the record %s is damaged", key));
}

bool brume_record_read(brume_service *service, const char *key, json_t **record,
                       brume_error *error) {
    return read_revision(service, key, record, &(uint64_t){0}, error);
}

static bool write_revision(brume_service *service, const char *key, const json_t *record,
                           uint64_t revision, bool *is_written, brume_error *error) {
    char *text = record ? json_dumps(record, JSON_COMPACT) : NULL;
    const bool succeeded = service->catalogue->write(service->catalogue, key,
                                                     (brume_bytes){text, text ? strlen(text) : 0},
                                                     revision, is_written, error);
    free(text);
    return succeeded;
}

bool brume_record_change(brume_service *service, const char *key, brume_change_function *change,
                         void *user, json_t **result, brume_error *error) {
    json_t *wanted = NULL;
    bool succeeded = true;
    for (bool is_done = false; succeeded && !is_done;) {
        json_t *present;
        uint64_t revision;
        json_decref(wanted);
        succeeded = read_revision(service, key, &present, &revision, error);
        wanted = succeeded ? change(present, user) : NULL;
        is_done = wanted == present;
        succeeded = succeeded &&
                    (is_done || write_revision(service, key, wanted, revision, &is_done, error));
        json_decref(present);
    }
    if (result)
        *result = succeeded ? json_incref(wanted) : NULL;
    json_decref(wanted);
    return succeeded;
}

static json_t *fill_if_absent(json_t *present, void *record) {
    return json_incref(present ? present : record);
}

bool brume_record_create(brume_service *service, const char *key, const json_t *record,
                         json_t **present, brume_error *error) {
    const bool succeeded =
        brume_record_change(service, key, fill_if_absent, (json_t *)record, present, error);
    if (*present == record) {
        json_decref(*present);
        *present = NULL;
    }
    return succeeded;
}

static json_t *replace(json_t *present, void *record) {
    (void)present;
    return json_incref(record);
}

bool brume_record_write(brume_service *service, const char *key, json_t *record,
                        brume_error *error) {
    return brume_record_change(service, key, replace, record, NULL, error);
}

struct brume_record_memory *brume_record_memory_create(void) {
    struct brume_record_memory *memory = brume_allocate(1, sizeof *memory);
    pthread_mutex_init(&memory->mutex, NULL);
    return memory;
}

void brume_record_memory_destroy(struct brume_record_memory *memory) {
    for (size_t index = 0; index < MEMORY_SLOTS; index++)
        json_decref(memory->slots[index].record);
    free(memory);
}

/* A key ends in a hash, so its last digits are as good as any. */
static struct memory_slot *lock_slot(brume_service *service, const char *key) {
    pthread_mutex_lock(&service->memory->mutex);
    return &service->memory->slots[strtoul(key + strlen(key) - 4, NULL, 16) % MEMORY_SLOTS];
}

void brume_record_memorize(brume_service *service, const char *key, json_t *record) {
    const double seconds = BRUME_MIN(MEMORY_SECONDS, service->desc.keep_seconds / 8);
    struct memory_slot *slot = lock_slot(service, key);
    json_decref(slot->record);
    snprintf(slot->key.text, sizeof slot->key.text, "%s", key);
    slot->record = json_incref(record);
    slot->end_seconds = brume_clock_seconds() + seconds;
    pthread_mutex_unlock(&service->memory->mutex);
}

json_t *brume_record_recall(brume_service *service, const char *key) {
    const struct memory_slot *slot = lock_slot(service, key);
    json_t *record = slot->end_seconds > brume_clock_seconds() && strcmp(slot->key.text, key) == 0
                         ? json_incref(slot->record)
                         : NULL;
    pthread_mutex_unlock(&service->memory->mutex);
    return record;
}
