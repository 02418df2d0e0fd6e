/* The routes of what is kept for ever: assets, descriptors and shapes. */
#include "base/file.h"
#include "net/source.h"
#include "service/assets.h"
#include "service/http/offer.h"
#include "service/http/routes.h"
#include "service/intake.h"

static bool shelve(brume_exchange *exchange, brume_error *error) {
    brume_shelves *shelves = exchange->service->shelves;
    return shelves->put(shelves, BRUME_SHELF_SOURCES, exchange->upload_hash, &exchange->upload,
                        error);
}

void brume_put_asset(brume_exchange *exchange) {
    const char *id = exchange->names[0];
    brume_error error;
    json_int_t version;
    bool is_new;
    json_t *source = brume_intake_describe(exchange->upload.file, exchange->upload_hash, id,
                                           brume_exchange_parameter(exchange, "name"), &error);
    if (source && shelve(exchange, &error) &&
        brume_asset_publish(exchange->service, id, source, &version, &is_new, &error)) {
        json_t *answer = json_pack("{s:I}", "version", version);
        json_object_update(answer, source);
        brume_answer_json(exchange, is_new ? MHD_HTTP_CREATED : MHD_HTTP_OK, answer);
    } else {
        brume_answer_failure(exchange, &error);
    }
    json_decref(source);
}

/* Null, and answered, if there is none. */
static json_t *find_asset(brume_exchange *exchange) {
    json_t *asset;
    brume_error error;
    if (!brume_asset_read(exchange->service, exchange->names[0], &asset, &error))
        brume_answer_failure(exchange, &error);
    else if (!asset)
        brume_answer_error(exchange, MHD_HTTP_NOT_FOUND, "there is no asset \"%s\"",
                           exchange->names[0]);
    return asset;
}

void brume_get_asset(brume_exchange *exchange) {
    json_t *asset = find_asset(exchange);
    if (asset)
        brume_answer_json(exchange, MHD_HTTP_OK, asset);
}

/* 0 names none. */
static json_int_t choose_version(brume_exchange *exchange) {
    const char *name = exchange->names[1];
    if (strcmp(name, "latest") != 0)
        return name[strspn(name, "0123456789")] ? 0 : strtoll(name, NULL, 10);
    json_t *asset = find_asset(exchange);
    const json_int_t version = brume_json_integer(asset, "latest");
    json_decref(asset);
    return version;
}

void brume_get_version(brume_exchange *exchange) {
    const json_int_t version = choose_version(exchange);
    json_t *source = NULL;
    brume_error error;
    if (exchange->response)
        return;
    if (!brume_asset_read_version(exchange->service, exchange->names[0], version, &source, &error))
        brume_answer_failure(exchange, &error);
    else if (!source)
        brume_answer_error(exchange, MHD_HTTP_NOT_FOUND, "there is no version %s of \"%s\"",
                           exchange->names[1], exchange->names[0]);
    else
        brume_answer_offer(exchange, source, brume_source_type_of(brume_json_text(source, "name")),
                           version);
    json_decref(source);
}

/* The first upload under an address stays, since all are meant to be the same. */
static void put_addressed(brume_exchange *exchange, const char *group, brume_hash address) {
    json_t *source =
        json_pack("{s:s, s:I, s:s, s:b}", "hash", brume_hash_to_text(exchange->upload_hash).text,
                  "bytes", (json_int_t)exchange->body_bytes, "name", group, "archive", false);
    const brume_record_key key = brume_record_key_of(group, address);
    json_t *present;
    brume_error error;
    if (brume_record_read(exchange->service, key.text, &present, &error) &&
        (present || (shelve(exchange, &error) &&
                     brume_record_create(exchange->service, key.text, source, &present, &error))))
        brume_answer_json(exchange, present ? MHD_HTTP_OK : MHD_HTTP_CREATED,
                          present ? present : json_incref(source));
    else
        brume_answer_failure(exchange, &error);
    json_decref(source);
}

static void get_addressed(brume_exchange *exchange, const char *group, brume_source_type type) {
    brume_hash address;
    json_t *source = NULL;
    brume_error error;
    if (!brume_exchange_hash(exchange, &address))
        return;
    if (!brume_record_read(exchange->service, brume_record_key_of(group, address).text, &source,
                           &error))
        brume_answer_failure(exchange, &error);
    else if (!source)
        brume_answer_error(exchange, MHD_HTTP_NOT_FOUND, "there is no such %s", group);
    else
        brume_answer_offer(exchange, source, type, 0);
    json_decref(source);
}

/* The descriptor is the first array of a packed group. */
static bool check_address(brume_exchange *exchange, brume_hash address, brume_error *error) {
    brume_reader reader = {0};
    if (!brume_scratch_map(&exchange->upload, &reader.bytes, error))
        return false;
    uint32_t size;
    const void *descriptor = brume_read_array(&reader, 1, &size);
    const bool is_right =
        descriptor && brume_hash_equal(brume_hash_bytes((brume_bytes){descriptor, size}), address);
    brume_file_unmap(reader.bytes);
    return is_right || brume_fail(error, BRUME_ERROR_ARGUMENT,
                                  "the body does not start with the descriptor of that address");
}

void brume_put_descriptor(brume_exchange *exchange) {
    brume_hash address;
    brume_error error;
    if (!brume_exchange_hash(exchange, &address))
        return;
    if (check_address(exchange, address, &error))
        put_addressed(exchange, "descriptor", address);
    else
        brume_answer_failure(exchange, &error);
}

void brume_get_descriptor(brume_exchange *exchange) {
    get_addressed(exchange, "descriptor", BRUME_SOURCE_DESCRIPTOR);
}

void brume_put_shape(brume_exchange *exchange) {
    brume_hash address;
    if (brume_exchange_hash(exchange, &address))
        put_addressed(exchange, "shape", address);
}

void brume_get_shape(brume_exchange *exchange) {
    get_addressed(exchange, "shape", BRUME_SOURCE_SHAPE);
}
