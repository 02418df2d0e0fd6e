#include "net/http.h"

#include "base/file.h"
#include "base/json.h"

#include <curl/curl.h>
#include <errno.h>
#include <inttypes.h>
#include <jansson.h>
#include <stdio.h>

enum {
    DEFAULT_MOST_BYTES = 64 << 20,
    CONNECT_SECONDS = 5,
    STALL_SECONDS = 30,
    MOST_REDIRECTIONS = 4
};

struct brume_http {
    CURL *curl;
};

typedef struct transfer {
    CURL *curl;
    const brume_http_request *request;
    brume_http_reply *reply;
    uint64_t received_bytes;
    brume_error error; /* of our own end */
} transfer;

brume_http *brume_http_open(void) {
    brume_http *http = brume_allocate(1, sizeof *http);
    curl_global_init(CURL_GLOBAL_DEFAULT);
    http->curl = curl_easy_init();
    return http;
}

void brume_http_close(brume_http *http) {
    if (!http)
        return;
    curl_easy_cleanup(http->curl);
    curl_global_cleanup();
    free(http);
}

static bool keep(transfer *work, brume_bytes bytes) {
    const brume_http_request *request = work->request;
    const uint64_t most_bytes = request->most_bytes ? request->most_bytes : DEFAULT_MOST_BYTES;
    curl_easy_getinfo(work->curl, CURLINFO_RESPONSE_CODE, &work->reply->status);
    const bool is_success = work->reply->status / 100 == 2;
    work->received_bytes += bytes.size;
    if (work->received_bytes > (is_success ? most_bytes : DEFAULT_MOST_BYTES))
        return brume_fail(&work->error, BRUME_ERROR_LIMIT,
                          "the answer is longer than %" PRIu64 " bytes", most_bytes);
    if (request->file && is_success)
        return brume_file_append(*request->file, bytes) ||
               brume_fail(&work->error, BRUME_ERROR_FILE, "cannot keep the answer: %s",
                          strerror(errno));
    brume_write_bytes(&work->reply->body, bytes.data, bytes.size);
    return true;
}

static size_t receive(char *data, size_t item_bytes, size_t count, void *user) {
    return keep(user, (brume_bytes){data, item_bytes * count}) ? item_bytes * count : 0;
}

static int is_cancelled(void *user, curl_off_t to_get, curl_off_t got, curl_off_t to_send,
                        curl_off_t sent) {
    (void)to_get, (void)got, (void)to_send, (void)sent;
    const atomic_bool *cancelled = ((const transfer *)user)->request->cancelled;
    return cancelled && *cancelled;
}

static void set_manners(transfer *work) {
    CURL *curl = work->curl;
    curl_easy_reset(curl);
    curl_easy_setopt(curl, CURLOPT_PROTOCOLS_STR, "http,https");
    curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(curl, CURLOPT_MAXREDIRS, (long)MOST_REDIRECTIONS);
    curl_easy_setopt(curl, CURLOPT_CONNECTTIMEOUT, (long)CONNECT_SECONDS);
    curl_easy_setopt(curl, CURLOPT_LOW_SPEED_LIMIT, 1L);
    curl_easy_setopt(curl, CURLOPT_LOW_SPEED_TIME, (long)STALL_SECONDS);
    curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, receive);
    curl_easy_setopt(curl, CURLOPT_WRITEDATA, work);
    curl_easy_setopt(curl, CURLOPT_XFERINFOFUNCTION, is_cancelled);
    curl_easy_setopt(curl, CURLOPT_XFERINFODATA, work);
    curl_easy_setopt(curl, CURLOPT_NOPROGRESS, 0L);
}

static void set_request(CURL *curl, const brume_http_request *request) {
    curl_easy_setopt(curl, CURLOPT_URL, request->url);
    curl_easy_setopt(curl, CURLOPT_CUSTOMREQUEST, request->method);
    curl_easy_setopt(curl, CURLOPT_FOLLOWLOCATION, (long)!request->method);
    curl_easy_setopt(curl, CURLOPT_NOBODY,
                     (long)(request->method && strcmp(request->method, "HEAD") == 0));
    if (request->token) {
        curl_easy_setopt(curl, CURLOPT_HTTPAUTH, CURLAUTH_BEARER);
        curl_easy_setopt(curl, CURLOPT_XOAUTH2_BEARER, request->token);
    }
    if (request->body.size) {
        curl_easy_setopt(curl, CURLOPT_POSTFIELDSIZE_LARGE, (curl_off_t)request->body.size);
        curl_easy_setopt(curl, CURLOPT_POSTFIELDS, request->body.data);
    }
    if (request->range_size) {
        char range[48];
        snprintf(range, sizeof range, "%" PRIu64 "-%" PRIu64, request->range_offset,
                 request->range_offset + request->range_size - 1);
        curl_easy_setopt(curl, CURLOPT_RANGE, range);
    }
}

bool brume_http_send(brume_http *http, const brume_http_request *request, brume_http_reply *reply,
                     brume_error *error) {
    *reply = (brume_http_reply){0};
    transfer work = {.curl = http->curl, .request = request, .reply = reply};
    set_manners(&work);
    set_request(http->curl, request);
    struct curl_slist *headers = curl_slist_append(NULL, "Content-Type: application/octet-stream");
    curl_easy_setopt(http->curl, CURLOPT_HTTPHEADER, request->body.size ? headers : NULL);
    const CURLcode code = curl_easy_perform(http->curl);
    curl_slist_free_all(headers);
    curl_easy_getinfo(http->curl, CURLINFO_RESPONSE_CODE, &reply->status);
    if (work.error.code != BRUME_OK)
        *error = work.error;
    else if (code != CURLE_OK)
        brume_error_set(error, BRUME_ERROR_NETWORK, "%s", curl_easy_strerror(code));
    return code == CURLE_OK;
}

bool brume_http_fail(const brume_http_reply *reply, brume_error *error) {
    json_t *body = json_loadb((const char *)reply->body.items, reply->body.count, 0, NULL);
    const char *cause = brume_json_text(body, "error");
    const bool is_passing = reply->status >= 500 || reply->status == 429;
    brume_error_set(error, is_passing ? BRUME_ERROR_NETWORK : BRUME_ERROR_SERVICE,
                    "the service answered %ld%s%s", reply->status, cause ? ": " : "",
                    cause ? cause : "");
    json_decref(body);
    return false;
}

char *brume_url_escape(const char *text) {
    char *escaped = curl_easy_escape(NULL, text, 0), *copy = brume_format("%s", escaped);
    curl_free(escaped);
    return copy;
}

char *brume_url_host(const char *url) {
    CURLU *parts = curl_url();
    char *host = NULL;
    if (curl_url_set(parts, CURLUPART_URL, url, 0) == CURLUE_OK)
        curl_url_get(parts, CURLUPART_HOST, &host, 0);
    const int brackets = host && *host == '[';
    char *copy =
        host ? brume_format("%.*s", (int)strlen(host) - 2 * brackets, host + brackets) : NULL;
    curl_free(host);
    curl_url_cleanup(parts);
    return copy;
}
