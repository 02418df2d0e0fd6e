/* Blobs, and pieces of them, on their way into the local store. None is kept or used unless it has
 * the hash that was asked for. */
#pragma once

#include "net/client/client.h"

typedef struct brume_download {
    const char *url;
    brume_hash hash;
    uint64_t offset, size; /* of a piece. A size of 0 is the whole */
    const brume_hash *key; /* to keep it under; by its hash if null */
} brume_download;

/* From a service's answer, into which it then points. A null `piece` is the whole blob. */
bool brume_download_describe(const json_t *answer, const char *piece, brume_download *download,
                             brume_error *error);

brume_hash brume_blob_key(brume_hash hash);

/* One that the store has is not fetched again. */
bool brume_download_entry(const brume_visit *visit, const brume_download *download,
                          brume_entry *entry, brume_error *error);
bool brume_download_file(const brume_visit *visit, const brume_download *download, int file,
                         brume_error *error);

/* Writes a payload and its messages. It fails with BRUME_ERROR_FILE if the file takes no more. */
typedef bool brume_fill_function(const brume_visit *visit, const void *user, int file,
                                 brume_writer *messages, brume_error *error);

/* Makes an entry, in memory if the store's folder cannot take it. */
bool brume_visit_keep(const brume_visit *visit, brume_hash key, brume_fill_function *fill,
                      const void *user, brume_entry *entry, brume_error *error);
