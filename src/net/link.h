/* Conversations with content services, over connections that are kept open. Thread safe. */
#pragma once

#include "base/hash.h"
#include "net/http.h"
#include "store/forms.h"

typedef struct brume_link brume_link;

/* Either may be null. The token goes to that service, and to no other. */
brume_link *brume_link_open(const char *service, const char *token);
void brume_link_close(brume_link *link);
/* With no slash at its end; null if there is none. */
const char *brume_link_service(const brume_link *link);
bool brume_link_has_token(const brume_link *link);

/* The part of `url` before `route`, such as "/v1/worlds/". Null unless it is an HTTP URL with
 * something after that route. The caller frees it. */
char *brume_url_service(const char *url, const char *route);

/* This and the next are false unless the answer is a success. `status` is 0 if there was none. */
bool brume_link_read(brume_link *link, brume_http_request request, long *status, brume_writer *body,
                     brume_error *error);
/* `answer` may be null. If not, the caller releases it. */
bool brume_link_ask(brume_link *link, brume_http_request request, long *status, json_t **answer,
                    brume_error *error);

/* These send to the link's own service, and only what it lacks, unless the upload `insists`. */
bool brume_link_upload(brume_link *link, brume_bytes blob, bool insists,
                       const atomic_bool *cancelled, brume_error *error);
/* `input` is that of the form's transcoder. */
bool brume_link_offer(brume_link *link, const brume_form *form, brume_hash address,
                      brume_bytes input, const atomic_bool *cancelled, brume_error *error);

/* The question for forms of a source, with a transcoder's settings. The gaps in a sequence are left
 * out, since the service goes by its own files. The caller frees it. */
char *brume_form_url(const char *source_url, const char *formats, const char *settings_json);
