/* One request and its answer, as a route sees them. */
#pragma once

#include "service/records.h"

#include <microhttpd.h>

typedef struct brume_exchange {
    brume_service *service;
    struct MHD_Connection *connection;
    const struct brume_route *route;
    char *names[2]; /* what stands for the route's stars, decoded */

    /* The body is in one of these, as the route says. */
    brume_writer text;
    brume_scratch upload;
    brume_hash upload_hash;
    uint64_t body_bytes;

    unsigned status;
    struct MHD_Response *response; /* null until it is answered */
} brume_exchange;

typedef enum brume_body_kind {
    BRUME_BODY_NONE,
    BRUME_BODY_TEXT,
    BRUME_BODY_UPLOAD,
} brume_body_kind;

typedef struct brume_route {
    const char *method; /* GET serves HEAD too */
    const char *path;   /* a star stands for one component */
    void (*answer)(brume_exchange *exchange);
    brume_body_kind body;
    bool is_open;       /* it never needs the token */
    bool is_of_workers; /* too */
} brume_route;

/* Both give null if the request has none. */
const char *brume_exchange_header(const brume_exchange *exchange, const char *name);
const char *brume_exchange_parameter(const brume_exchange *exchange, const char *name);

/* Each takes over what it is given. No cache may keep these answers. */
void brume_answer_text(brume_exchange *exchange, unsigned status, const char *media_type,
                       char *text);
void brume_answer_json(brume_exchange *exchange, unsigned status, json_t *body);
/* The body is {"error": the cause}. */
void brume_answer_error(brume_exchange *exchange, unsigned status, const char *format, ...)
    BRUME_PRINTF(3);
/* With the status that suits the error's code. */
void brume_answer_failure(brume_exchange *exchange, const brume_error *error);

/* Once it is answered. */
void brume_answer_header(brume_exchange *exchange, const char *name, const char *format, ...)
    BRUME_PRINTF(3);

/* Reads the first name as a hash, or answers with an error. */
bool brume_exchange_hash(brume_exchange *exchange, brume_hash *hash);
