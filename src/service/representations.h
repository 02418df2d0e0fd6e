/* A representation is a form of one source, with certain settings. The text of the job that builds
 * it says all that, so its hash is the representation's address. */
#pragma once

#include "service/records.h"
#include "store/forms.h"

/* The caller frees it. */
char *brume_job_text(const json_t *source, const char *format, uint32_t version,
                     const char *settings_json);

static inline brume_record_key brume_representation_key(brume_bytes job_text) {
    return brume_record_key_of("form", brume_hash_bytes(job_text));
}

typedef enum brume_standing {
    BRUME_STANDING_ABSENT, /* or being built */
    BRUME_STANDING_READY,
    BRUME_STANDING_FAILED,
} brume_standing;

/* The record may be null. A failure that was not the source's fault counts only for a while. */
brume_standing brume_representation_standing(const json_t *record);

/* Counts as asking for it. The record is null if there is none, and must not be changed. */
bool brume_representation_ask(brume_service *service, const char *job_text, json_t **record,
                              brume_error *error);
/* Fails with BRUME_ERROR_LIMIT if the queue is full. */
bool brume_representation_queue(brume_service *service, const char *job_text, brume_error *error);
