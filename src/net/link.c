#include "net/link.h"

#include "base/file.h"
#include "net/source.h"

#include <pthread.h>

enum {
    NOT_FOUND = 404
};

struct brume_link {
    char *service, *token;
    pthread_mutex_t mutex;
    BRUME_ARRAY(brume_http *) idle;
};

brume_link *brume_link_open(const char *service, const char *token) {
    brume_link *link = brume_allocate(1, sizeof *link);
    const bool is_named = service && service[strspn(service, "/")];
    link->service = is_named ? brume_url_trim(service, strlen(service)) : NULL;
    link->token = is_named && token && *token ? brume_format("%s", token) : NULL;
    pthread_mutex_init(&link->mutex, NULL);
    return link;
}

void brume_link_close(brume_link *link) {
    for (size_t index = 0; index < link->idle.count; index++)
        brume_http_close(link->idle.items[index]);
    pthread_mutex_destroy(&link->mutex);
    free(link->idle.items);
    free(link->service);
    free(link->token);
    free(link);
}

const char *brume_link_service(const brume_link *link) {
    return link->service;
}

bool brume_link_has_token(const brume_link *link) {
    return link->token;
}

char *brume_url_service(const char *url, const char *route) {
    const char *found = brume_path_is_url(url) ? strstr(url, route) : NULL;
    return found && found[strlen(route)] ? brume_format("%.*s", (int)(found - url), url) : NULL;
}

static const char *token_for(const brume_link *link, const char *url) {
    const size_t length = link->token ? strlen(link->service) : 0;
    return length && strncmp(url, link->service, length) == 0 && url[length] == '/' ? link->token
                                                                                    : NULL;
}

bool brume_link_read(brume_link *link, brume_http_request request, long *status, brume_writer *body,
                     brume_error *error) {
    pthread_mutex_lock(&link->mutex);
    brume_http *http = link->idle.count ? link->idle.items[--link->idle.count] : brume_http_open();
    pthread_mutex_unlock(&link->mutex);
    request.token = token_for(link, request.url);
    brume_http_reply reply;
    const bool succeeded = brume_http_send(http, &request, &reply, error) &&
                           (reply.status / 100 == 2 || brume_http_fail(&reply, error));
    *status = reply.status;
    *body = reply.body;
    pthread_mutex_lock(&link->mutex);
    brume_array_push(&link->idle, http);
    pthread_mutex_unlock(&link->mutex);
    return succeeded;
}

bool brume_link_ask(brume_link *link, brume_http_request request, long *status, json_t **answer,
                    brume_error *error) {
    brume_writer body;
    const bool succeeded = brume_link_read(link, request, status, &body, error);
    if (answer)
        *answer = succeeded ? json_loadb((const char *)body.items, body.count, 0, NULL) : NULL;
    free(body.items);
    return succeeded;
}

static bool put(brume_link *link, brume_http_request request, brume_bytes body,
                brume_error *error) {
    request.method = "PUT";
    request.body = body;
    return brume_link_ask(link, request, &(long){0}, NULL, error);
}

bool brume_link_upload(brume_link *link, brume_bytes blob, bool insists,
                       const atomic_bool *cancelled, brume_error *error) {
    char *url = brume_format("%s/v1/blobs/%s", link->service,
                             brume_hash_to_text(brume_hash_bytes(blob)).text);
    const brume_http_request request = {.method = "HEAD", .url = url, .cancelled = cancelled};
    long status = NOT_FOUND;
    const bool succeeded = (!insists && brume_link_ask(link, request, &status, NULL, error)) ||
                           (status && put(link, request, blob, error));
    free(url);
    return succeeded;
}

bool brume_link_offer(brume_link *link, const brume_form *form, brume_hash address,
                      brume_bytes input, const atomic_bool *cancelled, brume_error *error) {
    char *url = brume_format("%s/v1/%s/%s", link->service, brume_form_route(form),
                             brume_hash_to_text(address).text);
    const brume_http_request request = {.url = url, .cancelled = cancelled};
    long status;
    const bool succeeded = brume_link_ask(link, request, &status, NULL, error) ||
                           (status == NOT_FOUND && put(link, request, input, error));
    free(url);
    return succeeded;
}

char *brume_form_url(const char *source_url, const char *formats, const char *settings_json) {
    json_t *settings = json_loads(settings_json, 0, NULL), *value;
    char *url = brume_format("%s?formats=%s", source_url, formats);
    const char *name;
    json_object_del(settings, "numbers");
    json_object_foreach(settings, name, value) {
        char *text = json_dumps(value, JSON_COMPACT | JSON_ENCODE_ANY);
        char *escaped = brume_url_escape(text),
             *longer = brume_format("%s&%s=%s", url, name, escaped);
        free(url);
        free(escaped);
        free(text);
        url = longer;
    }
    json_decref(settings);
    return url;
}
