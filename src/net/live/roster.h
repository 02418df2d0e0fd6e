/* What goes by the reliable route: a world's announcement, and the pages of replicas that it names.
 * A page is a blob, so a change of structure costs a guest only the pages that it touches. */
#pragma once

#include "net/live/wire.h"
#include "world/live/replica.h"

#include <jansson.h>

enum {
    BRUME_IDS_PER_PAGE = 256
};

typedef BRUME_ARRAY(brume_replica) brume_replicas;

void brume_replicas_free(brume_replicas *replicas);

/* The caller frees it. */
brume_writer brume_page_encode(const brume_replica *const *replicas, size_t count);
/* Appends to a list whose ids rise, and fails unless they go on rising. */
bool brume_page_decode(brume_bytes page, brume_replicas *replicas, brume_error *error);

typedef struct brume_announcement {
    uint32_t revision, port;
    const char *host; /* null for the service's */
    brume_key public_key, ticket;
    json_t *pages, *blobs; /* lists of hashes. The second has all that must be kept, pages too */
} brume_announcement;

/* The caller frees it. */
char *brume_announcement_print(const brume_announcement *announcement);
/* It then points into the object. */
bool brume_announcement_read(json_t *object, brume_announcement *announcement, brume_error *error);
