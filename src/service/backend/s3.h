/* Signed requests to one S3 bucket. Thread safe. */
#pragma once

#include "base/bytes.h"
#include "service/service.h"

typedef struct brume_s3 brume_s3;

brume_s3 *brume_s3_open(const brume_service_desc *desc);
void brume_s3_close(brume_s3 *s3);

typedef struct brume_s3_request {
    const char *method;
    const char *key; /* needs no escaping; null for the bucket itself */
    /* As it is signed: escaped, and with its parameters in order. It may be null. */
    const char *query;
    brume_bytes body;
    const int *file; /* gets the body of a successful answer, in place of the reply */
} brume_s3_request;

typedef struct brume_s3_reply {
    bool is_found; /* else the status was 404 */
    double modified_seconds;
    char *text; /* the caller frees it, whatever the outcome */
} brume_s3_reply;

/* Fails for any status other than success and 404. */
bool brume_s3_send(brume_s3 *s3, const brume_s3_request *request, brume_s3_reply *reply,
                   brume_error *error);

/* The text of the next XML element of that name, which the caller frees, or null. It moves the
 * cursor past it. */
char *brume_s3_next_element(const char **cursor, const char *name);
