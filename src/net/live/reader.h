/* Reading a world's announcement, with all its replicas. It waits for the network. */
#pragma once

#include "net/link.h"
#include "net/live/roster.h"

typedef struct brume_world_reader {
    brume_link *link;
    char *url;
    char *address; /* these two override the announcement's, and may be zero */
    uint16_t port;
    json_t *pages; /* those of the last reading, by their hashes */

    /* Results. */
    brume_announcement announcement; /* without its pointers */
    brume_replicas replicas;
    int socket; /* to a host with another key than the last one's, or else -1. Take it over */
} brume_world_reader;

/* It is a brume_errand_function. The caller takes over the replicas. */
bool brume_world_reader_run(void *reader, const atomic_bool *cancelled, brume_error *error);
void brume_world_reader_free(brume_world_reader *reader);
