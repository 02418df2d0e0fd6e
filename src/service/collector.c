#include "service/collector.h"

#include "base/jobs.h"
#include "service/records.h"
#include "service/ticker.h"

#include <math.h>

#define LONGEST_INTERVAL_SECONDS 3600.0

typedef struct collection {
    brume_service *service;
    const atomic_bool *is_stopping;
    json_t *named_blobs; /* an object, used as a set */
    brume_error error;
} collection;

/* Also mends the rare case of a blob that was removed just as it was put again. */
static bool has_lost_blob(collection *work, const json_t *record) {
    brume_shelves *shelves = work->service->shelves;
    brume_hash hash;
    brume_blob_status status;
    return brume_hash_from_text(brume_json_text(record, "hash"), &hash) &&
           shelves->examine(shelves, BRUME_SHELF_DISPOSABLE, hash, &status, &work->error) &&
           !status.exists;
}

static json_t *judge_representation(json_t *present, void *user) {
    collection *work = user;
    const double idle_seconds = brume_wall_seconds() - brume_json_number(present, "asked_seconds");
    if (idle_seconds < work->service->desc.keep_seconds && !has_lost_blob(work, present))
        return json_incref(present);
    work->service->metrics.counters[BRUME_COUNTER_FORMS_COLLECTED] +=
        json_object_get(present, "hash") != NULL;
    return NULL;
}

static json_t *judge_world(json_t *present, void *user) {
    (void)user;
    const double age_seconds = brume_wall_seconds() - brume_json_number(present, "put_seconds");
    return age_seconds < BRUME_WORLD_LIFE_SECONDS ? json_incref(present) : NULL;
}

static void note_blobs(collection *work, const json_t *record) {
    const json_t *blobs = json_object_get(json_object_get(record, "world"), "blobs");
    json_object_set_new(work->named_blobs, brume_json_text(record, "hash"), json_null());
    for (size_t index = 0; index < json_array_size(blobs); index++)
        json_object_set_new(work->named_blobs, json_string_value(json_array_get(blobs, index)),
                            json_null());
}

static bool collect_records(collection *work, const char *group, brume_change_function *judge) {
    brume_catalogue *catalogue = work->service->catalogue;
    brume_name_list keys;
    bool goes_on = catalogue->list(catalogue, group, &keys, &work->error);
    for (size_t index = 0; goes_on && index < keys.count; index++) {
        json_t *kept = NULL;
        goes_on = !*work->is_stopping && brume_record_change(work->service, keys.items[index],
                                                             judge, work, &kept, &work->error);
        note_blobs(work, kept);
        json_decref(kept);
    }
    brume_name_list_free(&keys);
    return goes_on;
}

/* A blob is put before the record that names it, so a new one is left alone. */
static bool collect_blob(collection *work, brume_hash hash, double newest_seconds) {
    brume_shelves *shelves = work->service->shelves;
    brume_blob_status status;
    if (!shelves->examine(shelves, BRUME_SHELF_DISPOSABLE, hash, &status, &work->error))
        return false;
    if (!status.exists || status.stored_seconds > newest_seconds)
        return true;
    work->service->metrics.counters[BRUME_COUNTER_BLOBS_COLLECTED]++;
    return shelves->remove(shelves, hash, &work->error);
}

static void collect_blobs(collection *work, double newest_seconds) {
    brume_name_list names;
    bool goes_on = work->service->shelves->list(work->service->shelves, &names, &work->error);
    for (size_t index = 0; goes_on && index < names.count && !*work->is_stopping; index++) {
        brume_hash hash;
        if (!json_object_get(work->named_blobs, names.items[index]) &&
            brume_hash_from_text(names.items[index], &hash))
            goes_on = collect_blob(work, hash, newest_seconds);
    }
    brume_name_list_free(&names);
}

static void collect(void *user, const atomic_bool *is_stopping) {
    collection work = {.service = user, .is_stopping = is_stopping, .named_blobs = json_object()};
    const brume_service_desc *desc = &work.service->desc;
    const double newest_seconds =
        brume_wall_seconds() - fmin(desc->keep_seconds, LONGEST_INTERVAL_SECONDS);
    if (collect_records(&work, "form", judge_representation) &&
        collect_records(&work, "world", judge_world))
        collect_blobs(&work, newest_seconds);
    if (work.error.code != BRUME_OK)
        brume_log_print(desc->log, BRUME_LOG_WARNING, "collecting: %s", work.error.message);
    json_decref(work.named_blobs);
}

bool brume_collector_start(brume_service *service, brume_error *error) {
    const double seconds = fmin(service->desc.keep_seconds / 4, LONGEST_INTERVAL_SECONDS);
    service->collector = brume_ticker_start(fmin(seconds, 60), seconds, collect, service, error);
    return service->collector;
}
