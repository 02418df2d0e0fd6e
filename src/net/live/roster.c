#include "net/live/roster.h"

#include "base/json.h"

#include <math.h>
#include <zstd.h>

enum {
    MOST_PAGE_BYTES = 256 << 20,
    COMPRESSION_LEVEL = 3
};

void brume_replicas_free(brume_replicas *replicas) {
    for (size_t index = 0; index < replicas->count; index++)
        brume_replica_free(&replicas->items[index]);
    free(replicas->items);
    *replicas = (brume_replicas){0};
}

static void write_replica(brume_writer *writer, const brume_replica *replica) {
    const brume_replica_head *head = &replica->head;
    brume_write_array(writer, head, 1, sizeof *head);
    brume_write_array(writer, replica->label, strlen(replica->label), 1);
    brume_write_array(writer, replica->blobs.items, replica->blobs.count, sizeof(brume_hash));
    brume_write_array(writer, replica->details.items, replica->details.count, 1);
    brume_write_array(writer, replica->first.joints, head->joint_count, sizeof(brume_trs));
    brume_write_array(writer, replica->first.values, head->value_count, sizeof(double));
}

brume_writer brume_page_encode(const brume_replica *const *replicas, size_t count) {
    brume_writer plain = {0}, page = {0};
    for (size_t index = 0; index < count; index++)
        write_replica(&plain, replicas[index]);
    brume_array_reserve(&page, ZSTD_compressBound(plain.count));
    page.count =
        ZSTD_compress(page.items, page.capacity, plain.items, plain.count, COMPRESSION_LEVEL);
    free(plain.items);
    return page;
}

static bool are_finite(const void *numbers, size_t bytes) {
    for (size_t index = 0; index < bytes / sizeof(double); index++)
        if (!isfinite(((const double *)numbers)[index]))
            return false;
    return true;
}

static bool read_replica(brume_reader *reader, uint32_t last_id, brume_replica *replica) {
    const brume_replica_head *head = brume_read_exactly(reader, sizeof *head, 1);
    if (!head)
        return false;
    uint32_t length, blob_count, detail_bytes;
    const char *label = brume_read_array(reader, 1, &length);
    const brume_hash *blobs = brume_read_array(reader, sizeof *blobs, &blob_count);
    const void *details = brume_read_array(reader, 1, &detail_bytes);
    brume_replica_state first;
    first.joints = (brume_trs *)brume_read_exactly(reader, sizeof(brume_trs), head->joint_count);
    first.values = (double *)brume_read_exactly(reader, sizeof(double), head->value_count);
    if (reader->failed || head->id <= last_id || head->smooth_count > head->value_count ||
        !isfinite(head->size) || !are_finite(first.joints, head->joint_count * sizeof(brume_trs)) ||
        !are_finite(first.values, head->value_count * sizeof(double)))
        return false;
    *replica = (brume_replica){.head = *head,
                               .label = brume_format("%.*s", (int)length, label ? label : ""),
                               .first = brume_state_copy(head, first)};
    for (uint32_t index = 0; index < blob_count; index++)
        brume_array_push(&replica->blobs, blobs[index]);
    brume_write_bytes(&replica->details, details, detail_bytes);
    return true;
}

bool brume_page_decode(brume_bytes page, brume_replicas *replicas, brume_error *error) {
    const unsigned long long size = ZSTD_getFrameContentSize(page.data, page.size);
    void *plain = size <= MOST_PAGE_BYTES ? brume_allocate(size, 1) : NULL;
    brume_reader reader = {.bytes = {plain, size}};
    bool is_sound = plain && ZSTD_decompress(plain, size, page.data, page.size) == size;
    while (is_sound && reader.offset < size) {
        brume_replica replica;
        is_sound = read_replica(
            &reader, replicas->count ? replicas->items[replicas->count - 1].head.id : 0, &replica);
        if (is_sound)
            brume_array_push(replicas, replica);
    }
    free(plain);
    return is_sound || brume_fail(error, BRUME_ERROR_CORRUPT, "a page of its replicas is damaged");
}

/* Keys are written as hashes are. */
static brume_hash_text key_to_text(brume_key key) {
    brume_hash hash;
    memcpy(&hash, &key, sizeof hash);
    return brume_hash_to_text(hash);
}

static bool key_from_text(const char *text, brume_key *key) {
    brume_hash hash = {0};
    const bool is_key = brume_hash_from_text(text, &hash);
    memcpy(key, &hash, sizeof *key);
    return is_key;
}

char *brume_announcement_print(const brume_announcement *announcement) {
    json_t *object =
        json_pack("{s:i, s:I, s:i, s:s*, s:s, s:s, s:O, s:O}", "protocol", BRUME_PROTOCOL_VERSION,
                  "revision", (json_int_t)announcement->revision, "port", (int)announcement->port,
                  "host", announcement->host, "key", key_to_text(announcement->public_key).text,
                  "ticket", key_to_text(announcement->ticket).text, "pages", announcement->pages,
                  "blobs", announcement->blobs);
    char *text = json_dumps(object, JSON_COMPACT);
    json_decref(object);
    return text;
}

bool brume_announcement_read(json_t *object, brume_announcement *announcement, brume_error *error) {
    const json_int_t protocol = brume_json_integer(object, "protocol");
    if (protocol && protocol != BRUME_PROTOCOL_VERSION)
        return brume_fail(error, BRUME_ERROR_UNSUPPORTED,
                          "its host speaks protocol %lld, and this release only %d", protocol,
                          BRUME_PROTOCOL_VERSION);
    *announcement = (brume_announcement){0};
    json_int_t revision = 0, port = 0;
    const char *key, *ticket;
    const bool is_sound =
        json_unpack(object, "{s:I, s:I, s?s, s:s, s:s, s:o}", "revision", &revision, "port", &port,
                    "host", &announcement->host, "key", &key, "ticket", &ticket, "pages",
                    &announcement->pages) == 0 &&
        key_from_text(key, &announcement->public_key) &&
        key_from_text(ticket, &announcement->ticket);
    announcement->revision = (uint32_t)revision;
    announcement->port = (uint16_t)port;
    return is_sound || brume_fail(error, BRUME_ERROR_SERVICE, "it is no world's announcement");
}
