#include "net/live/reader.h"

#include "net/socket.h"

#include <unistd.h>

/* Gives a new reference to a string of its bytes, or null. */
static json_t *fetch_page(const brume_world_reader *reader, const char *name,
                          const atomic_bool *cancelled, brume_error *error) {
    brume_hash hash;
    if (!brume_hash_from_text(name, &hash)) {
        brume_error_set(error, BRUME_ERROR_SERVICE, "its pages must be hashes");
        return NULL;
    }
    json_t *page = json_incref(json_object_get(reader->pages, name));
    if (page)
        return page;
    char *url = brume_format("%s/v1/blobs/%s", brume_link_service(reader->link), name);
    brume_writer body;
    if (brume_link_read(reader->link, (brume_http_request){.url = url, .cancelled = cancelled},
                        &(long){0}, &body, error) &&
        ((body.count && brume_hash_equal(brume_hash_bytes(brume_writer_bytes(&body)), hash)) ||
         brume_fail(error, BRUME_ERROR_NETWORK, "the download does not have the hash %s", name)))
        page = json_stringn_nocheck((const char *)body.items, body.count);
    free(body.items);
    free(url);
    return page;
}

static bool read_pages(brume_world_reader *reader, const json_t *names,
                       const atomic_bool *cancelled, brume_error *error) {
    json_t *pages = json_object();
    bool succeeded = true;
    for (size_t index = 0; succeeded && index < json_array_size(names); index++) {
        const char *name = json_string_value(json_array_get(names, index));
        json_t *page = fetch_page(reader, name, cancelled, error);
        succeeded = page && brume_page_decode(
                                (brume_bytes){json_string_value(page), json_string_length(page)},
                                &reader->replicas, error);
        json_object_set_new(pages, name, page);
    }
    json_decref(reader->pages);
    reader->pages = pages;
    return succeeded;
}

static bool connect_to_host(brume_world_reader *reader, const brume_announcement *announcement,
                            brume_error *error) {
    if (memcmp(&announcement->public_key, &reader->announcement.public_key, sizeof(brume_key)) == 0)
        return true;
    char *service_host = brume_url_host(reader->url);
    const char *host = reader->address      ? reader->address
                       : announcement->host ? announcement->host
                                            : service_host;
    const bool succeeded = brume_socket_connect(
        host, reader->port ? reader->port : (uint16_t)announcement->port, &reader->socket, error);
    free(service_host);
    return succeeded;
}

bool brume_world_reader_run(void *user, const atomic_bool *cancelled, brume_error *error) {
    brume_world_reader *reader = user;
    const brume_http_request request = {.url = reader->url, .cancelled = cancelled};
    brume_announcement announcement;
    json_t *object;
    const bool succeeded = brume_link_ask(reader->link, request, &(long){0}, &object, error) &&
                           brume_announcement_read(object, &announcement, error) &&
                           read_pages(reader, announcement.pages, cancelled, error) &&
                           connect_to_host(reader, &announcement, error);
    json_decref(object);
    if (!succeeded) {
        brume_replicas_free(&reader->replicas);
        return brume_fail_within(error, "%s", reader->url);
    }
    reader->announcement = (brume_announcement){.revision = announcement.revision,
                                                .public_key = announcement.public_key,
                                                .ticket = announcement.ticket};
    return true;
}

void brume_world_reader_free(brume_world_reader *reader) {
    if (reader->socket >= 0)
        close(reader->socket);
    brume_replicas_free(&reader->replicas);
    json_decref(reader->pages);
    brume_link_close(reader->link);
    free(reader->url);
    free(reader->address);
}
