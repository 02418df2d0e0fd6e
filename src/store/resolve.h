/* From a request to its result: found in the cache, or else transcoded and put there. */
#pragma once

#include "store/process.h"
#include "store/read_files.h"

#include <pthread.h>

/* Shared by the store's threads. */
typedef struct brume_resolver {
    brume_cache cache;
    char *program; /* null if none was found */
    uint64_t memory_bytes;
    double seconds_per_file;
    _Atomic uint32_t transcode_count;
    pthread_mutex_t versions_mutex;
    json_t *versions;            /* by transcoder; null until first needed */
    brume_read_files read_files; /* of every source so far */
} brume_resolver;

typedef struct brume_request {
    char *transcoder;
    char *settings_json; /* in canonical form */
    BRUME_ARRAY(char *) paths;
    /* With no paths: the result to derive from `input`, or with none the piece to look up. */
    brume_hash address;
    brume_writer input;
    uint32_t piece;
    brume_job_control control;

    /* For a remote: see brume_fetch_desc. The times are those of brume_clock_seconds. */
    char *url;
    bool is_preview;
    double waiting_since_seconds, due_seconds;

    /* Results. The messages are as in brume_process_job, and also come with a failure. */
    brume_entry entry;
    brume_writer messages;
    brume_writer other_paths; /* of the files that the main ones name, each with its terminator */
} brume_request;

bool brume_resolve(brume_resolver *resolver, brume_process *process, brume_request *request,
                   brume_error *error);

/* The key under which a piece of a derived result is kept. */
bool brume_resolve_piece_key(brume_resolver *resolver, brume_process *process,
                             brume_request *request, uint32_t piece, brume_hash *key,
                             brume_error *error);
