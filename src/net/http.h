/* Requests to an HTTP server, through libcurl. One thread uses a session at a time. */
#pragma once

#include "base/bytes.h"

#include <stdatomic.h>

/* Keeps its connections open from one request to the next. */
typedef struct brume_http brume_http;

brume_http *brume_http_open(void);
void brume_http_close(brume_http *http);

/* Zero means none everywhere. */
typedef struct brume_http_request {
    const char *method; /* GET */
    const char *url;    /* http or https */
    const char *token;  /* a bearer token. It is not passed on to another host */
    brume_bytes body;
    uint64_t range_offset, range_size;
    uint64_t most_bytes; /* of the answer; 64 MiB */
    const int *file;     /* gets the body of a successful answer, in place of the reply */
    const atomic_bool *cancelled;
} brume_http_request;

typedef struct brume_http_reply {
    long status;
    brume_writer body; /* the caller frees its items, whatever the outcome */
} brume_http_reply;

/* True for any answer. A server that is away or stalls gives BRUME_ERROR_NETWORK. */
bool brume_http_send(brume_http *http, const brume_http_request *request, brume_http_reply *reply,
                     brume_error *error);
/* Always false. It gives the status of an unwanted answer, and the "error" of its JSON body. */
bool brume_http_fail(const brume_http_reply *reply, brume_error *error);

/* The caller frees both. The host is null unless the URL is well formed. */
char *brume_url_escape(const char *text);
char *brume_url_host(const char *url);
