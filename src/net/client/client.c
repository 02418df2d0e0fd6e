#include "net/client/client.h"

#include "base/jobs.h"
#include "net/client/download.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>

enum {
    DEFAULT_PATIENCE_SECONDS = 20,
    ABSENCE_SECONDS = 5
};

static bool check_presence(const brume_visit *visit, brume_error *error) {
    brume_client *client = visit->client;
    pthread_mutex_lock(&client->mutex);
    const json_t *absence = json_object_get(client->absences, visit->service);
    const bool is_away = json_number_value(json_array_get(absence, 0)) > brume_clock_seconds();
    if (is_away)
        brume_error_set(error, BRUME_ERROR_NETWORK, "%s",
                        json_string_value(json_array_get(absence, 1)));
    pthread_mutex_unlock(&client->mutex);
    return !is_away;
}

bool brume_visit_ask(const brume_visit *visit, const char *url, json_t **answer,
                     brume_error *error) {
    brume_client *client = visit->client;
    const brume_http_request request = {.url = url,
                                        .cancelled = &visit->request->control.cancelled};
    *answer = NULL;
    if (!check_presence(visit, error))
        return false;
    if (brume_link_ask(client->link, request, &(long){0}, answer, error))
        return true;
    if (error->code == BRUME_ERROR_NETWORK && !*request.cancelled) {
        pthread_mutex_lock(&client->mutex);
        json_object_set_new_nocheck(client->absences, visit->service,
                                    json_pack("[f o]", brume_clock_seconds() + ABSENCE_SECONDS,
                                              json_string_nocheck(error->message)));
        pthread_mutex_unlock(&client->mutex);
    }
    return false;
}

bool brume_visit_is_patient(const brume_visit *visit) {
    return visit->waited_seconds < visit->client->patience_seconds;
}

/* Most forms take a moment, so it looks again soon, and then ever more seldom. */
bool brume_visit_postpone(const brume_visit *visit, brume_error *error) {
    visit->request->control.started = true;
    visit->request->due_seconds = brume_clock_seconds() + fmin(0.05 + visit->waited_seconds / 4, 1);
    return brume_fail(error, BRUME_PENDING, "it is being built");
}

void brume_visit_say(const brume_visit *visit, brume_log_level level, const char *format, ...) {
    char text[2048];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    brume_array_push(&visit->request->messages, (uint8_t)level);
    brume_write_bytes(&visit->request->messages, text, strlen(text) + 1);
}

void brume_visit_repeat(const brume_visit *visit, const json_t *answer) {
    const json_t *messages = json_object_get(answer, "messages");
    for (size_t index = 0; index < json_array_size(messages); index++) {
        const char *level, *text;
        if (json_unpack(json_array_get(messages, index), "{s:s, s:s}", "level", &level, "text",
                        &text) == 0)
            brume_visit_say(visit, strcmp(level, "note") == 0 ? BRUME_LOG_NOTE : BRUME_LOG_WARNING,
                            "%s", text);
    }
}

/* Nothing can stand in for it, so a service that is away is waited for. */
static bool visit_blob(const brume_visit *visit, brume_error *error) {
    brume_download download = {.url = visit->request->url};
    if (!brume_hash_from_text(strrchr(download.url, '/') + 1, &download.hash))
        return brume_fail(error, BRUME_ERROR_ARGUMENT, "a blob's URL must end in its hash");
    return visit->request->is_preview ||
           brume_download_entry(visit, &download, &visit->request->entry, error) ||
           (error->code == BRUME_ERROR_NETWORK &&
            visit->waited_seconds < DEFAULT_PATIENCE_SECONDS && brume_visit_postpone(visit, error));
}

static bool visit_url(brume_visit *visit, brume_error *error) {
    const char *url = visit->request->url;
    if ((visit->service = brume_url_service(url, "/v1/assets/")))
        return brume_visit_asset(visit, error);
    if ((visit->service = brume_url_service(url, "/v1/blobs/")))
        return visit_blob(visit, error);
    return brume_fail(error, BRUME_ERROR_ARGUMENT,
                      "an asset's URL is like http://HOST:PORT/v1/assets/ID/VERSION");
}

static bool resolve(brume_remote *remote, brume_resolver *resolver, brume_process *process,
                    brume_request *request, brume_error *error) {
    brume_client *client = (brume_client *)remote;
    const char *own_service = brume_link_service(client->link);
    if (!request->url && (request->paths.count || !own_service))
        return brume_resolve(resolver, process, request, error);
    const double now = brume_clock_seconds();
    if (request->waiting_since_seconds == 0)
        request->waiting_since_seconds = now;
    brume_visit visit = {client,
                         resolver,
                         process,
                         request,
                         request->url ? NULL : brume_format("%s", own_service),
                         now - request->waiting_since_seconds};
    const bool succeeded =
        request->url ? visit_url(&visit, error) : brume_visit_derived(&visit, error);
    free(visit.service);
    return succeeded;
}

static void close_client(brume_remote *remote) {
    brume_client *client = (brume_client *)remote;
    brume_link_close(client->link);
    pthread_mutex_destroy(&client->mutex);
    json_decref(client->absences);
    free(client);
}

bool brume_client_attach(brume_world *world, const brume_net_desc *desc) {
    brume_client *client = brume_allocate(1, sizeof *client);
    *client = (brume_client){
        .remote = {resolve, close_client},
        .link = brume_link_open(desc->service, desc->token),
        .patience_seconds = desc->transcodes_at_once     ? 0
                            : desc->patience_seconds > 0 ? desc->patience_seconds
                                                         : DEFAULT_PATIENCE_SECONDS,
        .mutex = PTHREAD_MUTEX_INITIALIZER,
        .absences = json_object(),
    };
    if (brume_world_adopt_remote(world, &client->remote))
        return true;
    close_client(&client->remote);
    return false;
}
