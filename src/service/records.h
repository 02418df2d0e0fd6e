/* The catalogue's values, which are JSON objects. docs/service.md lists them. */
#pragma once

#include "base/json.h"
#include "service/state.h"

typedef struct brume_record_key {
    char text[96];
} brume_record_key;

brume_record_key brume_record_key_of(const char *group, brume_hash hash);

/* The record is null if there is none. The caller releases it. */
bool brume_record_read(brume_service *service, const char *key, json_t **record,
                       brume_error *error);
/* Writes it unless the key has one, which `present` then gets. */
bool brume_record_create(brume_service *service, const char *key, const json_t *record,
                         json_t **present, brume_error *error);

/* Gives a new reference: to what should take the place of `present`, or to `present` itself to
 * leave it. Either may be null, for none. It is called again if another process was quicker. */
typedef json_t *brume_change_function(json_t *present, void *user);

/* `result`, which may be null, gets what the key holds afterwards. */
bool brume_record_change(brume_service *service, const char *key, brume_change_function *change,
                         void *user, json_t **result, brume_error *error);
/* A null record removes the key. */
bool brume_record_write(brume_service *service, const char *key, json_t *record,
                        brume_error *error);

/* Records that others may share for a second, which spares the catalogue most reads. */
struct brume_record_memory *brume_record_memory_create(void);
void brume_record_memory_destroy(struct brume_record_memory *memory);
/* Nobody may change the record from then on. */
void brume_record_memorize(brume_service *service, const char *key, json_t *record);
/* A new reference, or null. */
json_t *brume_record_recall(brume_service *service, const char *key);
