#include "net/client/download.h"

#include "base/json.h"

#include <errno.h>
#include <unistd.h>

#define MOST_BLOB_BYTES (UINT64_C(1) << 37)

static const json_t *find_piece(const json_t *answer, const char *name) {
    const json_t *pieces = json_object_get(answer, "pieces");
    for (size_t index = 0; index < json_array_size(pieces); index++) {
        const json_t *piece = json_array_get(pieces, index);
        const char *found = brume_json_text(piece, "name");
        if (found && strcmp(found, name) == 0)
            return piece;
    }
    return NULL;
}

bool brume_download_describe(const json_t *answer, const char *piece, brume_download *download,
                             brume_error *error) {
    const json_t *part = piece ? find_piece(answer, piece) : answer;
    *download = (brume_download){
        .url = brume_json_text(answer, "url"),
        .offset = (uint64_t)brume_json_integer(part, "offset"),
        .size = piece ? (uint64_t)brume_json_integer(part, "bytes") : 0,
    };
    return (download->url &&
            brume_hash_from_text(brume_json_text(part, "hash"), &download->hash)) ||
           brume_fail(error, BRUME_ERROR_SERVICE, "the answer is not that of a content service");
}

brume_hash brume_blob_key(brume_hash hash) {
    return brume_cache_key("blob", BRUME_BYTES(hash));
}

static bool fail_to_keep(brume_error *error) {
    return brume_fail(error, BRUME_ERROR_FILE, "cannot keep the download: %s", strerror(errno));
}

bool brume_download_file(const brume_visit *visit, const brume_download *download, int file,
                         brume_error *error) {
    const brume_http_request request = {
        .url = download->url,
        .range_offset = download->offset,
        .range_size = download->size,
        .most_bytes = download->size ? download->size : MOST_BLOB_BYTES,
        .file = &file,
        .cancelled = &visit->request->control.cancelled,
    };
    brume_hash found;
    if (!brume_link_ask(visit->client->link, request, &(long){0}, NULL, error))
        return false;
    if (lseek(file, 0, SEEK_SET) != 0 || !brume_hash_file(file, &found))
        return fail_to_keep(error);
    return brume_hash_equal(found, download->hash) ||
           brume_fail(error, BRUME_ERROR_NETWORK, "the download does not have the hash %s",
                      brume_hash_to_text(download->hash).text);
}

static bool fill_claim(const brume_visit *visit, brume_claim *claim, brume_hash key,
                       brume_fill_function *fill, const void *user, brume_entry *entry,
                       brume_error *error) {
    brume_writer messages = {0};
    const bool succeeded = fill(visit, user, claim->file, &messages, error) &&
                           (brume_cache_commit(&visit->resolver->cache, claim, key,
                                               brume_writer_bytes(&messages), entry) ||
                            fail_to_keep(error));
    free(messages.items);
    brume_claim_end(claim);
    return succeeded;
}

/* Whoever holds the claim is making the same entry, and is waited for unless it seems stuck. */
bool brume_visit_keep(const brume_visit *visit, brume_hash key, brume_fill_function *fill,
                      const void *user, brume_entry *entry, brume_error *error) {
    brume_cache *cache = &visit->resolver->cache;
    brume_claim claim;
    if (brume_cache_read(cache, key, entry))
        return true;
    if (brume_cache_try_claim(cache, key, &claim)) {
        const bool is_on_disk = claim.path;
        if (fill_claim(visit, &claim, key, fill, user, entry, error))
            return true;
        if (!is_on_disk || error->code != BRUME_ERROR_FILE)
            return false;
    } else if (visit->waited_seconds < visit->resolver->seconds_per_file) {
        return brume_visit_postpone(visit, error);
    }
    claim = brume_claim_in_memory();
    return fill_claim(visit, &claim, key, fill, user, entry, error);
}

static bool fill_by_download(const brume_visit *visit, const void *download, int file,
                             brume_writer *messages, brume_error *error) {
    (void)messages;
    return brume_download_file(visit, download, file, error);
}

bool brume_download_entry(const brume_visit *visit, const brume_download *download,
                          brume_entry *entry, brume_error *error) {
    return brume_visit_keep(visit, download->key ? *download->key : brume_blob_key(download->hash),
                            fill_by_download, download, entry, error);
}
