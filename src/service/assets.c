/* A version exists from the moment that its record does. The other two records only save a search,
 * so a process may die between any two writes. */
#include "service/assets.h"

static brume_record_key asset_key(const char *id) {
    return brume_record_key_of("asset", brume_hash_string(id));
}

/* Takes over the text. */
static brume_record_key key_of_text(const char *group, char *text) {
    const brume_record_key key = brume_record_key_of(group, brume_hash_string(text));
    free(text);
    return key;
}

static brume_record_key version_key(const char *id, json_int_t version) {
    return key_of_text("version", brume_format("%s/%lld", id, version));
}

static brume_record_key upload_key(const char *id, const json_t *source) {
    return key_of_text("upload", brume_format("%s/%s/%s", id, brume_json_text(source, "hash"),
                                              brume_json_text(source, "name")));
}

bool brume_asset_read(brume_service *service, const char *id, json_t **asset, brume_error *error) {
    return brume_record_read(service, asset_key(id).text, asset, error);
}

bool brume_asset_read_version(brume_service *service, const char *id, json_int_t version,
                              json_t **source, brume_error *error) {
    const brume_record_key key = version_key(id, version);
    *source = brume_record_recall(service, key.text);
    if (*source)
        return true;
    const bool succeeded = brume_record_read(service, key.text, source, error);
    if (*source)
        brume_record_memorize(service, key.text, *source);
    return succeeded;
}

/* Takes the first number after `*version` that is free, or that has this source already. */
static bool claim_version(brume_service *service, const char *id, const json_t *source,
                          json_int_t *version, bool *is_new, brume_error *error) {
    for (bool is_ours = false; !is_ours;) {
        json_t *present;
        if (!brume_record_create(service, version_key(id, ++*version).text, source, &present,
                                 error))
            return false;
        *is_new = !present;
        is_ours = !present || json_equal(present, source);
        json_decref(present);
    }
    return true;
}

static bool read_integer(brume_service *service, brume_record_key key, const char *name,
                         json_int_t *number, brume_error *error) {
    json_t *record;
    const bool succeeded = brume_record_read(service, key.text, &record, error);
    *number = brume_json_integer(record, name);
    json_decref(record);
    return succeeded;
}

typedef struct publication {
    const char *id;
    json_int_t version;
} publication;

static json_t *make_latest(json_t *present, void *user) {
    const publication *published = user;
    if (brume_json_integer(present, "latest") == published->version)
        return json_incref(present);
    return json_pack("{s:s, s:I, s:I}", "id", published->id, "latest", published->version,
                     "versions",
                     BRUME_MAX(published->version, brume_json_integer(present, "versions")));
}

static bool note_upload(brume_service *service, brume_record_key key, json_int_t version,
                        brume_error *error) {
    json_t *upload = json_pack("{s:I}", "version", version);
    const bool succeeded = brume_record_write(service, key.text, upload, error);
    json_decref(upload);
    return succeeded;
}

/* The count is read first: whoever has raised it past this source has noted the upload too. */
bool brume_asset_publish(brume_service *service, const char *id, const json_t *source,
                         json_int_t *version, bool *is_new, brume_error *error) {
    const brume_record_key upload = upload_key(id, source);
    json_int_t count;
    *is_new = false;
    if (!read_integer(service, asset_key(id), "versions", &count, error) ||
        !read_integer(service, upload, "version", version, error))
        return false;
    if (!*version) {
        *version = count;
        if (!claim_version(service, id, source, version, is_new, error) ||
            !note_upload(service, upload, *version, error))
            return false;
    }
    return brume_record_change(service, asset_key(id).text, make_latest,
                               &(publication){id, *version}, NULL, error);
}
