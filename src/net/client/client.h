/* The store's remote: it gets results from content services, and builds here what they cannot give.
 */
#pragma once

#include "net/link.h"
#include "store/resolve.h"
#include "world/world.h"

#include <brume/net.h>

typedef struct brume_client {
    brume_remote remote;
    brume_link *link;
    double patience_seconds;
    pthread_mutex_t mutex;
    json_t *absences; /* by service: until when it is not asked, and why */
} brume_client;

/* False if the world has a remote already. */
bool brume_client_attach(brume_world *world, const brume_net_desc *desc);

/* One request, while a thread of the store works on it. */
typedef struct brume_visit {
    brume_client *client;
    brume_resolver *resolver;
    brume_process *process;
    brume_request *request;
    char *service;
    double waited_seconds; /* 0 the first time */
} brume_visit;

/* A service that is away gives BRUME_ERROR_NETWORK, and then is left alone for a while. The caller
 * releases the answer. */
bool brume_visit_ask(const brume_visit *visit, const char *url, json_t **answer,
                     brume_error *error);
bool brume_visit_is_patient(const brume_visit *visit);
/* Always false. It has the store come back to the request. */
bool brume_visit_postpone(const brume_visit *visit, brume_error *error);
/* Adds to the request's messages. */
void brume_visit_say(const brume_visit *visit, brume_log_level level, const char *format, ...)
    BRUME_PRINTF(3);
/* Adds those of a service's answer. */
void brume_visit_repeat(const brume_visit *visit, const json_t *answer);

/* Each fills its request's entry. */
bool brume_visit_asset(const brume_visit *visit, brume_error *error);
bool brume_visit_derived(const brume_visit *visit, brume_error *error);
