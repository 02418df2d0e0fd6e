#include "service/backend/s3.h"

#include "base/file.h"
#include "service/backend/disk.h"

#include <curl/curl.h>
#include <pthread.h>
#include <sodium.h>

enum {
    CONNECT_SECONDS = 5,
    STALL_SECONDS = 20,
    MOST_TEXT_BYTES = 16 << 20,
    MOST_IDLE_SESSIONS = 32
};

struct brume_s3 {
    const brume_service_desc *desc;
    char *bucket_url, *signing;
    pthread_mutex_t mutex;
    BRUME_ARRAY(CURL *) idle_sessions; /* each keeps its connection open */
};

typedef struct exchange {
    CURL *curl;
    const int *file;
    brume_writer text;
    brume_error error; /* of our own end */
} exchange;

brume_s3 *brume_s3_open(const brume_service_desc *desc) {
    curl_global_init(CURL_GLOBAL_DEFAULT);
    brume_s3 *s3 = brume_allocate(1, sizeof *s3);
    s3->desc = desc;
    s3->bucket_url = brume_url_trim(desc->s3_url, strlen(desc->s3_url));
    s3->signing = brume_format("aws:amz:%s:s3", desc->s3_region);
    pthread_mutex_init(&s3->mutex, NULL);
    return s3;
}

void brume_s3_close(brume_s3 *s3) {
    for (size_t i = 0; i < s3->idle_sessions.count; i++)
        curl_easy_cleanup(s3->idle_sessions.items[i]);
    free(s3->idle_sessions.items);
    free(s3->bucket_url);
    free(s3->signing);
    free(s3);
    curl_global_cleanup();
}

static CURL *borrow_session(brume_s3 *s3) {
    pthread_mutex_lock(&s3->mutex);
    CURL *curl =
        s3->idle_sessions.count ? s3->idle_sessions.items[--s3->idle_sessions.count] : NULL;
    pthread_mutex_unlock(&s3->mutex);
    return curl ? curl : curl_easy_init();
}

static void return_session(brume_s3 *s3, CURL *curl) {
    curl_easy_reset(curl);
    pthread_mutex_lock(&s3->mutex);
    const bool is_kept = curl && s3->idle_sessions.count < MOST_IDLE_SESSIONS;
    if (is_kept)
        brume_array_push(&s3->idle_sessions, curl);
    pthread_mutex_unlock(&s3->mutex);
    if (!is_kept)
        curl_easy_cleanup(curl);
}

static size_t receive(char *data, size_t item_bytes, size_t count, void *user) {
    exchange *work = user;
    const brume_bytes bytes = {data, item_bytes * count};
    long status = 0;
    curl_easy_getinfo(work->curl, CURLINFO_RESPONSE_CODE, &status);
    if (work->file && status / 100 == 2)
        return brume_file_append(*work->file, bytes) || brume_disk_fail("write", &work->error)
                   ? bytes.size
                   : 0;
    brume_write_bytes(&work->text, bytes.data, bytes.size);
    return work->text.count <= MOST_TEXT_BYTES ? bytes.size : 0;
}

static struct curl_slist *add_header(struct curl_slist *headers, const char *name,
                                     const char *value) {
    char *line = brume_format("%s: %s", name, value);
    headers = curl_slist_append(headers, line);
    free(line);
    return headers;
}

/* S3 stores nothing unless the body has the hash that was signed. */
static struct curl_slist *make_headers(const brume_s3 *s3, const brume_s3_request *request) {
    uint8_t hash[crypto_hash_sha256_BYTES];
    char digits[2 * sizeof hash + 1];
    crypto_hash_sha256(hash, request->body.size ? request->body.data : "", request->body.size);
    struct curl_slist *headers = add_header(
        NULL, "x-amz-content-sha256", sodium_bin2hex(digits, sizeof digits, hash, sizeof hash));
    if (s3->desc->s3_session_token)
        headers = add_header(headers, "x-amz-security-token", s3->desc->s3_session_token);
    if (strcmp(request->method, "PUT") == 0)
        headers = add_header(headers, "Content-Type", "application/octet-stream");
    return headers;
}

static void set_request(const brume_s3 *s3, const brume_s3_request *request, exchange *work) {
    CURL *curl = work->curl;
    /* libcurl signs the path as it is written, and a bucket that is a host name has none. */
    const char *authority = strstr(s3->bucket_url, "://");
    const bool needs_slash = request->key || (authority && !strchr(authority + 3, '/'));
    char *url = brume_format("%s%s%s%s%s", s3->bucket_url, needs_slash ? "/" : "",
                             request->key ? request->key : "", request->query ? "?" : "",
                             request->query ? request->query : "");
    curl_easy_setopt(curl, CURLOPT_URL, url);
    free(url);
    if (strcmp(request->method, "PUT") == 0) {
        curl_easy_setopt(curl, CURLOPT_POSTFIELDSIZE_LARGE, (curl_off_t)request->body.size);
        curl_easy_setopt(curl, CURLOPT_POSTFIELDS, request->body.size ? request->body.data : "");
    }
    curl_easy_setopt(curl, CURLOPT_CUSTOMREQUEST, request->method);
    if (strcmp(request->method, "HEAD") == 0)
        curl_easy_setopt(curl, CURLOPT_NOBODY, 1L);
    curl_easy_setopt(curl, CURLOPT_AWS_SIGV4, s3->signing);
    curl_easy_setopt(curl, CURLOPT_USERNAME, s3->desc->s3_access_key);
    curl_easy_setopt(curl, CURLOPT_PASSWORD, s3->desc->s3_secret_key);
    curl_easy_setopt(curl, CURLOPT_FILETIME, 1L);
    curl_easy_setopt(curl, CURLOPT_WRITEDATA, work);
    curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, receive);
    curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(curl, CURLOPT_PROTOCOLS_STR, "http,https");
    curl_easy_setopt(curl, CURLOPT_CONNECTTIMEOUT, (long)CONNECT_SECONDS);
    curl_easy_setopt(curl, CURLOPT_LOW_SPEED_TIME, (long)STALL_SECONDS);
    curl_easy_setopt(curl, CURLOPT_LOW_SPEED_LIMIT, 1L);
}

char *brume_s3_next_element(const char **cursor, const char *name) {
    char *tag = brume_format("<%s>", name);
    const char *start = strstr(*cursor, tag);
    const size_t tag_length = strlen(tag);
    free(tag);
    if (!start)
        return NULL;
    start += tag_length;
    *cursor = start + strcspn(start, "<");
    return brume_format("%.*s", (int)(*cursor - start), start);
}

static bool read_reply(CURL *curl, brume_s3_reply *reply, brume_error *error) {
    long status = 0;
    curl_off_t modified = 0;
    curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &status);
    curl_easy_getinfo(curl, CURLINFO_FILETIME_T, &modified);
    reply->is_found = status / 100 == 2;
    reply->modified_seconds = (double)modified;
    if (reply->is_found || status == 404)
        return true;
    const char *cursor = reply->text;
    char *code = brume_s3_next_element(&cursor, "Code");
    brume_error_set(error, BRUME_ERROR_NETWORK, "S3 answered %ld%s%.64s", status, code ? ": " : "",
                    code ? code : "");
    free(code);
    return false;
}

bool brume_s3_send(brume_s3 *s3, const brume_s3_request *request, brume_s3_reply *reply,
                   brume_error *error) {
    exchange work = {.curl = borrow_session(s3), .file = request->file};
    struct curl_slist *headers = make_headers(s3, request);
    set_request(s3, request, &work);
    curl_easy_setopt(work.curl, CURLOPT_HTTPHEADER, headers);
    const CURLcode code = curl_easy_perform(work.curl);
    brume_array_push(&work.text, '\0');
    *reply = (brume_s3_reply){.text = (char *)work.text.items};
    if (work.error.code != BRUME_OK)
        *error = work.error;
    else if (code != CURLE_OK)
        brume_error_set(error, BRUME_ERROR_NETWORK, "S3: %s", curl_easy_strerror(code));
    const bool succeeded = code == CURLE_OK && read_reply(work.curl, reply, error);
    return_session(s3, work.curl);
    curl_slist_free_all(headers);
    return succeeded;
}
