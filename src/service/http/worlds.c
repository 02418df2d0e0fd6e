/* The announcements of live worlds. The service reads only their lists of blobs, which it keeps. */
#include "base/jobs.h"
#include "service/collector.h"
#include "service/http/routes.h"

static brume_record_key key_of(const brume_exchange *exchange) {
    return brume_record_key_of("world", brume_hash_string(exchange->names[0]));
}

static bool find_blob(brume_shelves *shelves, const char *name, bool *exists, brume_error *error) {
    brume_hash hash;
    brume_blob_status status = {0};
    if (!brume_hash_from_text(name, &hash))
        return brume_fail(error, BRUME_ERROR_ARGUMENT, "\"blobs\" must be a list of hashes");
    for (int shelf = BRUME_SHELF_COUNT - 1; shelf >= 0 && !status.exists; shelf--)
        if (!shelves->examine(shelves, shelf, hash, &status, error))
            return false;
    *exists = status.exists;
    return true;
}

/* An announcement names mostly what the last one did, and those blobs have been kept. */
static bool list_missing(brume_exchange *exchange, const json_t *world, json_t *missing,
                         brume_error *error) {
    json_t *last, *kept = json_object(), *blob;
    size_t index;
    bool succeeded = brume_record_read(exchange->service, key_of(exchange).text, &last, error);
    json_array_foreach(json_object_get(json_object_get(last, "world"), "blobs"), index, blob) {
        json_object_set(kept, json_string_value(blob), blob);
    }
    json_array_foreach(json_object_get(world, "blobs"), index, blob) {
        bool exists = json_object_get(kept, json_string_value(blob));
        succeeded = succeeded && (exists || find_blob(exchange->service->shelves,
                                                      json_string_value(blob), &exists, error));
        if (!exists)
            json_array_append(missing, blob);
    }
    json_decref(kept);
    json_decref(last);
    return succeeded;
}

/* Takes over the record, which may be null. */
static void store(brume_exchange *exchange, json_t *record) {
    brume_error error;
    if (brume_record_write(exchange->service, key_of(exchange).text, record, &error))
        brume_answer_json(exchange, MHD_HTTP_OK, json_object());
    else
        brume_answer_failure(exchange, &error);
    json_decref(record);
}

void brume_put_world(brume_exchange *exchange) {
    json_t *world = json_loadb((const char *)exchange->text.items, exchange->text.count, 0, NULL);
    json_t *missing = json_array();
    brume_error error;
    if (!json_is_array(json_object_get(world, "blobs")))
        brume_answer_error(exchange, MHD_HTTP_BAD_REQUEST,
                           "the body must be a JSON object with a list \"blobs\"");
    else if (!list_missing(exchange, world, missing, &error))
        brume_answer_failure(exchange, &error);
    else if (json_array_size(missing))
        brume_answer_json(exchange, MHD_HTTP_CONFLICT,
                          json_pack("{s:s, s:O}", "error", "it names blobs that the service lacks",
                                    "missing", missing));
    else
        store(exchange,
              json_pack("{s:O, s:f}", "world", world, "put_seconds", brume_wall_seconds()));
    json_decref(missing);
    json_decref(world);
}

void brume_delete_world(brume_exchange *exchange) {
    store(exchange, NULL);
}

void brume_get_world(brume_exchange *exchange) {
    json_t *record;
    brume_error error;
    if (!brume_record_read(exchange->service, key_of(exchange).text, &record, &error))
        brume_answer_failure(exchange, &error);
    else if (brume_wall_seconds() - brume_json_number(record, "put_seconds") >
             BRUME_WORLD_LIFE_SECONDS)
        brume_answer_error(exchange, MHD_HTTP_NOT_FOUND, "nobody hosts a world named \"%s\"",
                           exchange->names[0]);
    else
        brume_answer_json(exchange, MHD_HTTP_OK, json_incref(json_object_get(record, "world")));
    json_decref(record);
}
