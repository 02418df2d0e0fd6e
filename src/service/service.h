/* The content service and its workers, on threads of the calling process. See docs/service.md. */
#pragma once

#include "base/log.h"

#include <stdint.h>

typedef struct brume_service brume_service;

/* Zero means the default everywhere. The texts must outlive the service. */
typedef struct brume_service_desc {
    /* All that the service holds. With NATS and S3, only copies and unfinished work. It is
     * temporary by default. One process uses a folder at a time. */
    const char *folder;
    const char *nats_url, *s3_url; /* both, or neither */
    const char *s3_access_key, *s3_secret_key, *s3_session_token;
    const char *s3_region; /* us-east-1 */
    uint64_t copies_bytes; /* the cap on the folder's copies of the bucket's blobs; 16 GiB */

    const char *address; /* IPv4 or IPv6, in digits; 127.0.0.1 */
    uint16_t port;       /* a free one */
    /* How clients reach its blobs, such as through a CDN; by the Host of their request. */
    const char *public_url;
    bool is_worker;    /* it answers only /healthz and /metrics, and collects nothing */
    const char *token; /* without one, writes are refused */
    bool is_private;   /* reads need the token too */

    uint64_t upload_bytes;        /* 2 GiB */
    uint32_t requests_per_second; /* from one address; 1,000, and no limit for loopback */
    uint32_t connection_count;    /* 2,048 */
    uint32_t queue_length;        /* 10,000 */
    double keep_seconds;          /* of what nobody asks for; 30 days */

    bool has_no_workers;
    uint32_t worker_count;            /* one for each core, from 2 to 16 */
    const char *transcoder_path;      /* found beside the running program */
    uint64_t transcoder_memory_bytes; /* three quarters of the machine's */
    double transcoder_seconds;        /* for each main file; 20 minutes */

    const brume_log *log; /* outlives the service; called from any of its threads */
} brume_service_desc;

/* It serves once this returns. Null after a failure. Its threads take none of the host's signals.
 */
brume_service *brume_service_start(const brume_service_desc *desc, brume_error *error);
uint16_t brume_service_port(const brume_service *service);
/* Gives requests a few seconds to end, and puts running jobs back in the queue. Null is harmless.
 */
void brume_service_stop(brume_service *service);
