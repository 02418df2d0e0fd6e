#include "service/representations.h"

#include "base/jobs.h"

/* So that asking seldom costs a write, its time is noted only to this share of the keeping time. */
#define ASKED_PRECISION 0.125

char *brume_job_text(const json_t *source, const char *format, uint32_t version,
                     const char *settings_json) {
    json_t *job = json_pack("{s:O, s:s, s:i, s:s}", "source", source, "format", format, "version",
                            (int)version, "settings", settings_json);
    char *text = json_dumps(job, JSON_COMPACT | JSON_SORT_KEYS);
    json_decref(job);
    return text;
}

brume_standing brume_representation_standing(const json_t *record) {
    if (json_object_get(record, "hash"))
        return BRUME_STANDING_READY;
    const double until_seconds = brume_json_number(record, "until_seconds");
    return json_object_get(record, "error") &&
                   (until_seconds == 0 || brume_wall_seconds() < until_seconds)
               ? BRUME_STANDING_FAILED
               : BRUME_STANDING_ABSENT;
}

static json_t *note_asking(json_t *present, void *user) {
    const brume_service *service = user;
    const double now = brume_wall_seconds();
    if (brume_representation_standing(present) != BRUME_STANDING_READY ||
        now - brume_json_number(present, "asked_seconds") <
            ASKED_PRECISION * service->desc.keep_seconds)
        return json_incref(present);
    json_t *noted = json_copy(present);
    json_object_set_new(noted, "asked_seconds", json_real(now));
    return noted;
}

/* A full disk must not stop what is ready from being served. */
bool brume_representation_ask(brume_service *service, const char *job_text, json_t **record,
                              brume_error *error) {
    const brume_record_key key =
        brume_representation_key((brume_bytes){job_text, strlen(job_text)});
    *record = brume_record_recall(service, key.text);
    if (*record)
        return true;
    const bool succeeded =
        brume_record_change(service, key.text, note_asking, service, record, error) ||
        (error->code == BRUME_ERROR_FILE && brume_record_read(service, key.text, record, error));
    if (brume_representation_standing(*record) == BRUME_STANDING_READY)
        brume_record_memorize(service, key.text, *record);
    return succeeded;
}

bool brume_representation_queue(brume_service *service, const char *job_text, brume_error *error) {
    brume_push_outcome outcome;
    if (!service->queue->push(service->queue, brume_hash_string(job_text),
                              (brume_bytes){job_text, strlen(job_text)}, service->desc.queue_length,
                              &outcome, error))
        return false;
    service->metrics.counters[BRUME_COUNTER_JOBS_QUEUED] += outcome == BRUME_PUSH_ADDED;
    return outcome != BRUME_PUSH_FULL || brume_fail(error, BRUME_ERROR_LIMIT, "the queue is full");
}
