/* Aggregates and distance fields, which go by the address of their input. The store's own way is
 * always open, so whatever goes wrong with the service only means that they are built here. */
#include "net/client/download.h"
#include "net/source.h"

#include <stdio.h>

/* Null if the service cannot tell. */
static json_t *ask(const brume_visit *visit, const brume_form *form) {
    char *source_url = brume_format("%s/v1/%s/%s", visit->service, brume_form_route(form),
                                    brume_hash_to_text(visit->request->address).text);
    char *format = brume_format("%s@%u", form->name, form->version);
    char *url = brume_form_url(source_url, format, visit->request->settings_json);
    json_t *answer;
    brume_visit_ask(visit, url, &answer, &(brume_error){0});
    free(url);
    free(format);
    free(source_url);
    return answer;
}

/* A look is for one piece, and a build for the whole row. */
static bool fetch(const brume_visit *visit, const json_t *answer, brume_error *error) {
    brume_request *request = visit->request;
    const bool is_look = !request->input.count;
    char piece[16];
    snprintf(piece, sizeof piece, "%u", request->piece);
    brume_download download;
    brume_hash key;
    if (!brume_download_describe(answer, is_look ? piece : NULL, &download, error) ||
        !brume_resolve_piece_key(visit->resolver, visit->process, request, request->piece, &key,
                                 error))
        return false;
    download.key = is_look ? &key : NULL;
    if (!brume_download_entry(visit, &download, &request->entry, error))
        return false;
    if (!is_look)
        brume_visit_repeat(visit, answer);
    return true;
}

/* If it fails without BRUME_PENDING, the service is of no help. */
static bool take_from_service(const brume_visit *visit, const brume_form *form,
                              brume_error *error) {
    json_t *answer = ask(visit, form);
    const bool is_pending = json_is_true(json_object_get(answer, "pending"));
    const bool succeeded = is_pending && brume_visit_is_patient(visit)
                               ? brume_visit_postpone(visit, error)
                               : fetch(visit, answer, error);
    json_decref(answer);
    return succeeded;
}

static void offer(const brume_visit *visit, const brume_form *form) {
    const brume_request *request = visit->request;
    brume_error error;
    json_t *known = NULL;
    char *health = brume_format("%s/healthz", visit->service);
    if (brume_visit_ask(visit, health, &known, &error) &&
        !brume_link_offer(visit->client->link, form, request->address,
                          brume_writer_bytes(&request->input), &request->control.cancelled, &error))
        brume_visit_say(visit, BRUME_LOG_NOTE, "it is not shared: %s", error.message);
    json_decref(known);
    free(health);
}

bool brume_visit_derived(const brume_visit *visit, brume_error *error) {
    brume_request *request = visit->request;
    const brume_form *form = brume_form_find(request->transcoder);
    if (!request->input.count) {
        if (!brume_resolve(visit->resolver, visit->process, request, error))
            return false;
        return request->entry.payload.size || take_from_service(visit, form, error) ||
               error->code != BRUME_PENDING;
    }
    if (visit->waited_seconds == 0 && brume_link_has_token(visit->client->link))
        offer(visit, form);
    return take_from_service(visit, form, error) ||
           (error->code != BRUME_PENDING &&
            brume_resolve(visit->resolver, visit->process, request, error));
}
