/* The local store: the runtime forms of sources, built on demand by a pool of transcoder processes
 * and kept under the address (source hash, settings, format version). Thread safe. */
#pragma once

#include "base/hash.h"
#include "base/log.h"

#include <jansson.h>

typedef struct brume_store brume_store;
typedef struct brume_fetch brume_fetch;
struct brume_resolver;
struct brume_process;
struct brume_request;

/* Zero means the default everywhere. */
typedef struct brume_store_desc {
    const char *folder;          /* BRUME_CACHE, else the user's cache folder */
    const char *transcoder_path; /* found beside the running program or library */
    uint64_t capacity_bytes;
    uint64_t transcoder_memory_bytes;
    double transcoder_seconds;   /* for each main file */
    struct brume_remote *remote; /* which the store takes over */
    const brume_log *log; /* outlives the store; called only from within calls on the store */
} brume_store_desc;

/* A folder that cannot be written is no error: results then last as long as their fetches. */
brume_store *brume_store_open(const brume_store_desc *desc);
/* Every fetch must have been released. */
void brume_store_close(brume_store *store);

/* Takes the place of brume_resolve, on the store's threads. If it fails with BRUME_PENDING, it is
 * called again at the request's `due_seconds`. */
typedef struct brume_remote {
    bool (*resolve)(struct brume_remote *remote, struct brume_resolver *resolver,
                    struct brume_process *process, struct brume_request *request,
                    brume_error *error);
    void (*close)(struct brume_remote *remote);
} brume_remote;

/* For a store that was opened without one. */
void brume_store_adopt_remote(brume_store *store, brume_remote *remote);

/* A folder for other disposable files, or null if the store cannot be written. */
const char *brume_store_folder(const brume_store *store);
/* How many transcoders this store has run. */
uint32_t brume_store_transcode_count(const brume_store *store);

/* For a file that is used as it is, with no fetch, and must be protected all the same. */
void brume_store_note_source(brume_store *store, const char *path);
/* A new list of the paths of all those, and of all that fetches have read or missed. */
json_t *brume_store_list_sources(brume_store *store);
/* For a file that is about to be written. Fails if a fetch has read it, under any name: as a main
 * file, or as a buffer or picture that one names. */
bool brume_store_protect_sources(brume_store *store, const char *path, brume_error *error);

typedef struct brume_fetch_desc {
    const char *transcoder; /* "model", "terrain", "texture", "sky" or "volume" */
    const char *const *paths;
    size_t path_count;
    const char *settings_json; /* an object, or null */
    const char *label; /* starts its messages and errors; the URL or the first path by default */
    /* An asset on a service, for which any paths only stand in; or a blob that is the result. */
    const char *url;
    bool is_preview; /* of a URL's result. It has no bytes if there is no use for one */
} brume_fetch_desc;

/* Copies the description and returns at once. */
brume_fetch *brume_store_fetch(brume_store *store, const brume_fetch_desc *desc);

/* A result that derives from other forms instead of from files. The transcoder writes it as a row
 * of arrays of bytes, and each of those pieces becomes an entry of its own. */
typedef struct brume_derive_desc {
    const char *transcoder;
    brume_hash address; /* stands for the input */
    const char *settings_json;
    const char *label;
} brume_derive_desc;

/* Builds nothing: the result has no bytes if the store lacks that piece. */
brume_fetch *brume_store_look_up(brume_store *store, const brume_derive_desc *desc, uint32_t piece);
/* Takes over `input`, and runs the transcoder on it. The result is the whole row. */
brume_fetch *brume_store_derive(brume_store *store, const brume_derive_desc *desc,
                                brume_writer input);

/* BRUME_PENDING (only if not `wait`), BRUME_OK or an error. The first call that sees the end logs
 * the transcoder's messages; a waiting call reports progress. The bytes are aligned to 16 and live
 * until the fetch is released, even if their entry is evicted. */
brume_result brume_fetch_result(brume_fetch *fetch, bool wait, brume_bytes *bytes,
                                brume_error *error);
/* Once it has ended: the files that its main ones name, each path with its terminator. */
brume_bytes brume_fetch_other_paths(const brume_fetch *fetch);
/* Stops the work if it is pending. */
void brume_fetch_release(brume_fetch *fetch);
