/* Each blob is an object. It is served from a local copy, which is whole and has been hashed. */
#include "service/backend/backend.h"
#include "service/backend/s3.h"

#include "base/file.h"
#include "net/http.h"
#include "store/eviction.h"

#include <fcntl.h>
#include <pthread.h>
#include <sys/stat.h>
#include <unistd.h>

#define COPIES "copies"

typedef struct s3_shelves {
    brume_shelves calls;
    brume_s3 *s3;
    const brume_disk *disk;
    uint64_t copies_bytes;
    /* By a hash's first byte, so that those who want one blob at once share a download. */
    pthread_mutex_t download_mutexes[UINT8_MAX + 1];
    pthread_mutex_t room_mutex;
    uint64_t room_bytes; /* until the copies must be counted again */
} s3_shelves;

/* For a request whose answer has no text of interest. */
static bool ask(const s3_shelves *self, brume_s3_request request, brume_s3_reply *reply,
                brume_error *error) {
    const bool succeeded = brume_s3_send(self->s3, &request, reply, error);
    free(reply->text);
    reply->text = NULL;
    return succeeded;
}

static bool check_bucket(const brume_s3_reply *reply, brume_error *error) {
    return reply->is_found || brume_fail(error, BRUME_ERROR_NETWORK, "S3: the bucket is missing");
}

static char *copy_name(brume_hash hash) {
    return brume_format(COPIES "/%s", brume_hash_to_text(hash).text);
}

/* A copy that cannot be kept is downloaded again. */
static void keep_copy(s3_shelves *self, brume_hash hash, brume_scratch *contents) {
    char *name = copy_name(hash), *folder = brume_format("%s/" COPIES, self->disk->path);
    const uint64_t size = brume_disk_bytes((uint64_t)lseek(contents->file, 0, SEEK_END));
    brume_error ignored;
    brume_scratch_commit(contents, name, &ignored);
    pthread_mutex_lock(&self->room_mutex);
    self->room_bytes =
        size < self->room_bytes ? self->room_bytes - size : brume_evict(folder, self->copies_bytes);
    pthread_mutex_unlock(&self->room_mutex);
    free(folder);
    free(name);
}

static int open_copy(const s3_shelves *self, brume_hash hash) {
    char *name = copy_name(hash);
    const int file = openat(self->disk->root, name, O_RDONLY | O_CLOEXEC);
    free(name);
    if (file >= 0)
        futimens(file, NULL); /* eviction goes by this time */
    return file;
}

static bool put_blob(brume_shelves *shelves, brume_shelf shelf, brume_hash hash,
                     brume_scratch *contents, brume_error *error) {
    s3_shelves *self = (s3_shelves *)shelves;
    brume_bytes body;
    if (!brume_scratch_map(contents, &body, error))
        return false;
    const brume_blob_name name = brume_shelf_name(shelf, hash);
    brume_s3_reply reply;
    const bool succeeded =
        ask(self, (brume_s3_request){"PUT", name.text, .body = body}, &reply, error) &&
        check_bucket(&reply, error);
    brume_file_unmap(body);
    if (succeeded)
        keep_copy(self, hash, contents);
    return succeeded;
}

static bool adopt_download(s3_shelves *self, brume_hash hash, brume_scratch *copy, int *file,
                           brume_error *error) {
    brume_hash found;
    if (!brume_scratch_hash(copy, &found, error))
        return false;
    if (!brume_hash_equal(found, hash))
        return brume_fail(error, BRUME_ERROR_NETWORK, "S3: the blob %s is damaged",
                          brume_hash_to_text(hash).text);
    keep_copy(self, hash, copy);
    *file = fcntl(copy->file, F_DUPFD_CLOEXEC, 0);
    return *file >= 0 || brume_disk_fail("read", error);
}

/* A blob only ever moves to the sources, so one that is looked for there last is never missed. */
static bool download(s3_shelves *self, brume_hash hash, int *file, brume_error *error) {
    brume_scratch copy;
    brume_s3_reply reply = {0};
    bool succeeded = brume_scratch_begin(self->disk, &copy, error);
    for (int shelf = BRUME_SHELF_COUNT - 1; succeeded && shelf >= 0 && !reply.is_found; shelf--) {
        const brume_blob_name name = brume_shelf_name(shelf, hash);
        succeeded =
            ask(self, (brume_s3_request){"GET", name.text, .file = &copy.file}, &reply, error);
    }
    succeeded = succeeded && (!reply.is_found || adopt_download(self, hash, &copy, file, error));
    brume_scratch_end(&copy);
    return succeeded;
}

static bool open_blob(brume_shelves *shelves, brume_hash hash, int *file, brume_error *error) {
    s3_shelves *self = (s3_shelves *)shelves;
    *file = open_copy(self, hash);
    if (*file >= 0)
        return true;
    pthread_mutex_lock(&self->download_mutexes[hash.bytes[0]]);
    *file = open_copy(self, hash);
    const bool succeeded = *file >= 0 || download(self, hash, file, error);
    pthread_mutex_unlock(&self->download_mutexes[hash.bytes[0]]);
    return succeeded;
}

/* S3 rounds times down to a second. */
static bool examine_blob(brume_shelves *shelves, brume_shelf shelf, brume_hash hash,
                         brume_blob_status *status, brume_error *error) {
    const brume_blob_name name = brume_shelf_name(shelf, hash);
    brume_s3_reply reply;
    const bool succeeded =
        ask((s3_shelves *)shelves, (brume_s3_request){.method = "HEAD", .key = name.text}, &reply,
            error);
    *status = (brume_blob_status){reply.is_found, reply.modified_seconds + 1};
    return succeeded;
}

/* Replaces `*token`, which starts as null, by that of the next page, or by null after the last. */
static bool list_page(const s3_shelves *self, char **token, brume_name_list *names,
                      brume_error *error) {
    char *escaped = *token ? brume_url_escape(*token) : NULL;
    char *query = brume_format("%s%s%slist-type=2&prefix=%s%%2F",
                               escaped ? "continuation-token=" : "", escaped ? escaped : "",
                               escaped ? "&" : "", brume_shelf_folders[BRUME_SHELF_DISPOSABLE]);
    brume_s3_reply reply;
    const bool succeeded =
        brume_s3_send(self->s3, &(brume_s3_request){"GET", .query = query}, &reply, error) &&
        check_bucket(&reply, error);
    const char *cursor = reply.text;
    for (char *key; (key = brume_s3_next_element(&cursor, "Key")); free(key))
        brume_array_push(names, brume_format("%s", brume_path_name(key)));
    cursor = reply.text;
    free(*token);
    *token = brume_s3_next_element(&cursor, "NextContinuationToken");
    free(reply.text);
    free(query);
    free(escaped);
    return succeeded;
}

static bool list_blobs(brume_shelves *shelves, brume_name_list *names, brume_error *error) {
    *names = (brume_name_list){0};
    char *token = NULL;
    bool succeeded;
    do
        succeeded = list_page((s3_shelves *)shelves, &token, names, error);
    while (succeeded && token && token[0]);
    free(token);
    return succeeded;
}

static bool remove_blob(brume_shelves *shelves, brume_hash hash, brume_error *error) {
    const s3_shelves *self = (s3_shelves *)shelves;
    const brume_blob_name name = brume_shelf_name(BRUME_SHELF_DISPOSABLE, hash);
    char *copy = copy_name(hash);
    unlinkat(self->disk->root, copy, 0);
    free(copy);
    brume_s3_reply reply;
    return ask(self, (brume_s3_request){.method = "DELETE", .key = name.text}, &reply, error);
}

static void close_shelves(brume_shelves *shelves) {
    brume_s3_close(((s3_shelves *)shelves)->s3);
    free(shelves);
}

/* Making it fails if another process has just done so. */
static bool ensure_bucket(const s3_shelves *self, brume_error *error) {
    const brume_s3_request look = {.method = "HEAD"}, make = {.method = "PUT"};
    brume_s3_reply reply;
    brume_error ignored;
    if (!ask(self, look, &reply, error))
        return false;
    if (reply.is_found || (ask(self, make, &reply, error) && check_bucket(&reply, error)))
        return true;
    return (ask(self, look, &reply, &ignored) && reply.is_found) ||
           brume_fail_within(error, "cannot create the bucket");
}

bool brume_s3_shelves_open(const brume_disk *disk, const brume_service_desc *desc,
                           brume_shelves **shelves, brume_error *error) {
    s3_shelves *self = brume_allocate(1, sizeof *self);
    self->calls =
        (brume_shelves){put_blob, open_blob, examine_blob, list_blobs, remove_blob, close_shelves};
    self->s3 = brume_s3_open(desc);
    self->disk = disk;
    self->copies_bytes = desc->copies_bytes;
    for (size_t i = 0; i < BRUME_COUNT(self->download_mutexes); i++)
        pthread_mutex_init(&self->download_mutexes[i], NULL);
    pthread_mutex_init(&self->room_mutex, NULL);
    *shelves = &self->calls;
    return ensure_bucket(self, error);
}
