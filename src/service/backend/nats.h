/* A connection to NATS JetStream, which comes back by itself after an outage. */
#pragma once

#include "base/bytes.h"

#include <nats/nats.h>

typedef struct brume_nats {
    natsConnection *connection;
    jsCtx *streams;
} brume_nats;

/* Close it even if this fails. */
bool brume_nats_open(brume_nats *nats, const char *url, brume_error *error);
void brume_nats_close(brume_nats *nats);

/* True for NATS_OK. */
bool brume_nats_check(natsStatus status, brume_error *error);
/* Fails at once during an outage, where a request would wait for its time to run out. */
bool brume_nats_check_connected(const brume_nats *nats, brume_error *error);

/* The message is null if the subject has none. The caller destroys it. */
bool brume_nats_read_last(const brume_nats *nats, const char *stream, const char *subject,
                          natsMsg **message, brume_error *error);
/* Stores the message only if `last_sequence` is that of the last one on its subject, or 0 while
 * there is none. A `kv_operation`, such as "DEL", may be null. */
bool brume_nats_append(const brume_nats *nats, const char *subject, brume_bytes payload,
                       const char *kv_operation, uint64_t last_sequence, bool *is_stored,
                       brume_error *error);
