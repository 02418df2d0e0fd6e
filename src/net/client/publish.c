#include "net/client/publish.h"

#include "base/file.h"
#include "base/json.h"
#include "net/archive.h"
#include "net/link.h"
#include "store/inner_path.h"
#include "store/locate.h"
#include "world/sources.h"

#include <assert.h>
#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

/* Names are at first those from the root folder. */
typedef struct parcel {
    BRUME_ARRAY(brume_archive_member) members;
    char *main_name;
} parcel;

static char *name_from_root(const char *path) {
    char *absolute = brume_locate_absolute(path), *name = brume_inner_path(absolute + 1);
    free(absolute);
    return name ? name : brume_format("%s", brume_path_name(path));
}

static void add_file(parcel *files, const char *path) {
    const brume_archive_member member = {name_from_root(path), brume_format("%s", path)};
    brume_array_push(&files->members, member);
}

/* Only the transcoder can tell which files a model reads. */
static bool list_model(brume_store *store, const char *path, parcel *files, brume_error *error) {
    brume_fetch *fetch = brume_fetch_model(store, (brume_origin){.path = path});
    const bool succeeded = brume_fetch_result(fetch, true, &(brume_bytes){0}, error) == BRUME_OK;
    const brume_bytes others = brume_fetch_other_paths(fetch);
    for (size_t offset = 0; offset < others.size;) {
        const char *other = (const char *)others.data + offset;
        struct stat status;
        if (stat(other, &status) == 0 && S_ISREG(status.st_mode))
            add_file(files, other);
        offset += strlen(other) + 1;
    }
    brume_fetch_release(fetch);
    return succeeded;
}

static bool list_files(brume_store *store, const char *path, const brume_log *log, parcel *files,
                       brume_error *error) {
    brume_sequence frames;
    if (!brume_sequence_find(path, ".vdb", log, &frames, error))
        return false;
    for (size_t index = 0; index < frames.count; index++)
        add_file(files, frames.paths[index]);
    files->main_name = frames.count == 1 ? name_from_root(frames.paths[0]) : NULL;
    brume_sequence_free(&frames);
    return brume_source_kind(path) != BRUME_KIND_MODEL || list_model(store, path, files, error);
}

static int compare_members(const void *a, const void *b) {
    return strcmp(((const brume_archive_member *)a)->name, ((const brume_archive_member *)b)->name);
}

static void drop_prefix(char *name, size_t length) {
    if (name)
        memmove(name, name + length, strlen(name + length) + 1);
}

/* Sorts them, keeps each once, and names them from the deepest folder that holds them all. */
static void tidy(parcel *files) {
    brume_archive_member *members = files->members.items;
    assert(members);
    qsort(members, files->members.count, sizeof *members, compare_members);
    const char *first = members[0].name, *last = members[files->members.count - 1].name;
    size_t shared = 0, kept = 0;
    for (size_t index = 0; first[index] && first[index] == last[index]; index++)
        shared = first[index] == '/' ? index + 1 : shared;
    drop_prefix(files->main_name, shared);
    for (size_t index = 0; index < files->members.count; index++) {
        drop_prefix(members[index].name, shared);
        if (kept && strcmp(members[kept - 1].name, members[index].name) == 0) {
            free(members[index].name);
            free(members[index].path);
        } else {
            members[kept++] = members[index];
        }
    }
    files->members.count = kept;
}

static bool copy_file(const char *path, int copy, brume_error *error) {
    int file;
    size_t size;
    if (!brume_file_open(path, &file, &size, error))
        return false;
    const bool succeeded =
        brume_file_append_file(copy, file) ||
        brume_fail(error, BRUME_ERROR_FILE, "%s: cannot copy it to a temporary folder: %s", path,
                   strerror(errno));
    close(file);
    return succeeded;
}

/* Even a single file is copied. Were it mapped itself, cutting it short would end the process. */
static bool map_body(const parcel *files, brume_bytes *body, brume_error *error) {
    char *folder = brume_folder_create_temporary(error);
    if (!folder)
        return false;
    char *path = brume_format("%s/source", folder);
    const int file = open(path, O_WRONLY | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR);
    const bool succeeded =
        (files->members.count > 1
             ? brume_archive_write(file, files->members.items, files->members.count, error)
             : copy_file(files->members.items->path, file, error)) &&
        brume_file_map(path, body, error);
    close(file);
    brume_folder_remove(folder);
    free(path);
    free(folder);
    return succeeded;
}

/* The service finds a sequence's name by itself. */
static bool send(const brume_publish_desc *desc, const char *service, const char *main_name,
                 brume_bytes body, uint64_t *version, brume_error *error) {
    brume_link *link = brume_link_open(service, desc->token);
    char *name = brume_url_escape(main_name ? main_name : "");
    char *url = brume_format("%s%s%s", desc->url, *name ? "?name=" : "", name);
    json_t *answer;
    const bool succeeded = brume_link_ask(link, (brume_http_request){"PUT", url, .body = body},
                                          &(long){0}, &answer, error) ||
                           brume_fail_within(error, "%s", desc->url);
    *version = (uint64_t)brume_json_integer(answer, "version");
    json_decref(answer);
    free(url);
    free(name);
    brume_link_close(link);
    return succeeded;
}

bool brume_publish_source(brume_store *store, const brume_publish_desc *desc, const brume_log *log,
                          uint64_t *version, brume_error *error) {
    char *service = brume_url_service(desc->url, "/v1/assets/");
    parcel files = {0};
    brume_bytes body = {0};
    bool succeeded =
        service ? list_files(store, desc->path, log, &files, error)
                : brume_fail(error, BRUME_ERROR_ARGUMENT,
                             "%s: an asset's URL is like http://HOST:PORT/v1/assets/ID", desc->url);
    if (succeeded) {
        tidy(&files);
        succeeded = map_body(&files, &body, error) &&
                    send(desc, service, files.main_name, body, version, error);
    }
    brume_file_unmap(body);
    for (size_t index = 0; index < files.members.count; index++) {
        free(files.members.items[index].name);
        free(files.members.items[index].path);
    }
    free(files.members.items);
    free(files.main_name);
    free(service);
    return succeeded;
}
