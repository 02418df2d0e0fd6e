#include "service/http/offer.h"

#include "base/file.h"
#include "service/representations.h"

enum {
    MOST_FORMATS = 16
};

typedef struct negotiation {
    brume_exchange *exchange;
    const json_t *source;
    uint32_t type;
    json_t *settings;

    json_t *answer;
    json_t *refusals; /* by format: why it is not on offer */
    bool knows_any, is_pending;
    brume_error queue_error; /* it matters only if nothing is ready */
} negotiation;

/* A value that is not JSON is a word. */
static enum MHD_Result take_setting(void *settings, enum MHD_ValueKind kind, const char *name,
                                    const char *text) {
    (void)kind;
    if (*name && strcmp(name, "formats") != 0) {
        json_t *value = text ? json_loads(text, JSON_DECODE_ANY, NULL) : json_true();
        json_object_set_new(settings, name, value ? value : brume_json_message(text));
    }
    return MHD_YES;
}

static json_t *blob_url(const brume_exchange *exchange, const char *hash) {
    static const char host_letters[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-._:[]";
    const char *public_url = exchange->service->desc.public_url;
    const char *host = brume_exchange_header(exchange, "Host");
    if (public_url)
        return json_sprintf("%s%sv1/blobs/%s", public_url, *brume_path_name(public_url) ? "/" : "",
                            hash);
    return host && *host && !host[strspn(host, host_letters)]
               ? json_sprintf("http://%s/v1/blobs/%s", host, hash)
               : json_sprintf("/v1/blobs/%s", hash);
}

static void offer(negotiation *work, const char *format, uint32_t version, const json_t *record) {
    static const char *const shown[] = {"hash", "bytes", "name", "archive", "pieces", "messages"};
    work->answer = json_pack("{s:s, s:i, s:o}", "format", format, "format_version", (int)version,
                             "url", blob_url(work->exchange, brume_json_text(record, "hash")));
    for (size_t index = 0; index < BRUME_COUNT(shown); index++)
        json_object_set(work->answer, shown[index], json_object_get(record, shown[index]));
}

static void refuse(negotiation *work, const char *format, const char *cause) {
    json_object_set_new(work->refusals, format, brume_json_message(cause));
}

/* One of another version is served for as long as it lasts, but only this release's is built. */
static bool consider_form(negotiation *work, const brume_form *form, uint32_t version,
                          brume_error *error) {
    brume_service *service = work->exchange->service;
    char *settings = brume_form_settings(form, work->settings, error);
    char *job = settings ? brume_job_text(work->source, form->name, version, settings) : NULL;
    json_t *record = NULL;
    const bool succeeded = job && brume_representation_ask(service, job, &record, error);
    const brume_standing standing = brume_representation_standing(record);
    if (standing == BRUME_STANDING_READY) {
        offer(work, form->name, version, record);
    } else if (standing == BRUME_STANDING_FAILED) {
        refuse(work, form->name, brume_json_text(record, "error"));
    } else if (version != form->version) {
        refuse(work, form->name, "this service does not build that version of the format");
    } else if (succeeded && !work->is_pending) {
        work->is_pending = true;
        brume_representation_queue(service, job, &work->queue_error);
    }
    json_decref(record);
    free(job);
    free(settings);
    return succeeded;
}

/* Names that are unknown are passed over, since a client may be newer than its service. */
static bool consider(negotiation *work, char *wish, brume_error *error) {
    const char *name = strsep(&wish, "@");
    const brume_form *form = brume_form_find(name);
    const bool is_source =
        strcmp(name, "source") == 0 ||
        (strcmp(name, "bvol") == 0 &&
         brume_path_has_extension(brume_json_text(work->source, "name"), ".bvol"));
    work->knows_any |= form || is_source;
    if (is_source)
        offer(work, name, 1, work->source);
    else if (!form)
        refuse(work, name, "there is no such format");
    else if (!(form->source_types & work->type))
        refuse(work, name, "the source is not of a kind that has this format");
    else
        return consider_form(work, form, wish ? (uint32_t)strtoul(wish, NULL, 10) : form->version,
                             error);
    return true;
}

static bool negotiate(negotiation *work, const char *formats, brume_error *error) {
    char *list = brume_format("%s", formats), *rest = list;
    bool succeeded = true;
    for (int count = 0; succeeded && rest && !work->answer; count++)
        succeeded = count < MOST_FORMATS ? consider(work, strsep(&rest, ","), error)
                                         : brume_fail(error, BRUME_ERROR_ARGUMENT,
                                                      "list %d formats at most", MOST_FORMATS);
    free(list);
    return succeeded;
}

static void answer_refusal(const negotiation *work) {
    void *first = json_object_iter(work->refusals);
    brume_answer_error(work->exchange,
                       work->knows_any ? MHD_HTTP_UNPROCESSABLE_CONTENT : MHD_HTTP_BAD_REQUEST,
                       "%s as %s: %s", brume_json_text(work->source, "name"),
                       first ? json_object_iter_key(first) : "that format",
                       first ? json_string_value(json_object_iter_value(first)) : "it is unknown");
}

static void answer(negotiation *work, json_int_t version) {
    const brume_result queue_code = work->queue_error.code;
    if (!work->answer && !work->is_pending) {
        answer_refusal(work);
    } else if (!work->answer && queue_code == BRUME_ERROR_LIMIT) {
        brume_answer_error(work->exchange, MHD_HTTP_SERVICE_UNAVAILABLE, "%s",
                           work->queue_error.message);
    } else if (!work->answer && queue_code != BRUME_OK) {
        brume_answer_failure(work->exchange, &work->queue_error);
    } else {
        json_t *body = work->answer ? json_incref(work->answer) : json_object();
        json_object_set_new(body, "version", version ? json_integer(version) : NULL);
        json_object_set_new(body, "pending", json_boolean(work->is_pending));
        if (json_object_size(work->refusals))
            json_object_set(body, "refused", work->refusals);
        brume_answer_json(work->exchange, work->answer ? MHD_HTTP_OK : MHD_HTTP_ACCEPTED, body);
    }
}

void brume_answer_offer(brume_exchange *exchange, const json_t *source, uint32_t type,
                        json_int_t version) {
    negotiation work = {exchange, source, type, json_object(), .refusals = json_object()};
    const char *formats = brume_exchange_parameter(exchange, "formats");
    MHD_get_connection_values(exchange->connection, MHD_GET_ARGUMENT_KIND, take_setting,
                              work.settings);
    brume_error error;
    if (negotiate(&work, formats ? formats : "source", &error))
        answer(&work, version);
    else
        brume_answer_failure(exchange, &error);
    json_decref(work.answer);
    json_decref(work.refusals);
    json_decref(work.settings);
}
