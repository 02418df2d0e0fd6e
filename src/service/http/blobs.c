/* Blobs by their hashes, with the conditions and ranges of RFC 9110. */
#include "service/http/routes.h"

#include <inttypes.h>
#include <unistd.h>

typedef struct byte_range {
    uint64_t start, end;
} byte_range;

/* Null if it has no digits there. */
static const char *read_digits(const char *text, uint64_t *number) {
    const size_t length = strspn(text, "0123456789");
    *number = length ? strtoull(text, NULL, 10) : 0;
    return length ? text + length : NULL;
}

/* False for all but a single range that is well formed: a server may ignore the others. */
static bool read_range(const char *header, uint64_t size, byte_range *range) {
    static const char unit[] = "bytes=";
    if (!header || strncmp(header, unit, strlen(unit)) != 0)
        return false;
    uint64_t first, last;
    const char *after_first = read_digits(header + strlen(unit), &first);
    const char *dash = after_first ? after_first : header + strlen(unit);
    if (*dash != '-')
        return false;
    const char *after_last = read_digits(dash + 1, &last);
    if (*(after_last ? after_last : dash + 1) || (!after_first && !after_last) ||
        (after_first && after_last && last < first))
        return false;
    *range = after_first ? (byte_range){first, after_last && last < size ? last + 1 : size}
                         : (byte_range){size - BRUME_MIN(last, size), size};
    return true;
}

static void answer_bytes(brume_exchange *exchange, unsigned status, int file, byte_range range,
                         const char *tag) {
    exchange->status = status;
    exchange->response =
        MHD_create_response_from_fd_at_offset64(range.end - range.start, file, range.start);
    brume_answer_header(exchange, "Content-Type", "application/octet-stream");
    brume_answer_header(exchange, "ETag", "%s", tag);
    brume_answer_header(exchange, "Accept-Ranges", "bytes");
    brume_answer_header(exchange, "Cache-Control", "%s, max-age=31536000, immutable",
                        exchange->service->desc.is_private ? "private" : "public");
}

/* Takes over the file. */
static void answer_file(brume_exchange *exchange, int file, const char *tag) {
    const char *unless = brume_exchange_header(exchange, "If-None-Match");
    const char *condition = brume_exchange_header(exchange, "If-Range");
    const byte_range whole = {0, (uint64_t)lseek(file, 0, SEEK_END)};
    byte_range range;
    if (unless && (strstr(unless, tag) || strcmp(unless, "*") == 0)) {
        answer_bytes(exchange, MHD_HTTP_NOT_MODIFIED, file, whole, tag);
    } else if ((condition && strcmp(condition, tag) != 0) ||
               !read_range(brume_exchange_header(exchange, "Range"), whole.end, &range)) {
        answer_bytes(exchange, MHD_HTTP_OK, file, whole, tag);
    } else if (range.start < range.end) {
        answer_bytes(exchange, MHD_HTTP_PARTIAL_CONTENT, file, range, tag);
        brume_answer_header(exchange, "Content-Range", "bytes %" PRIu64 "-%" PRIu64 "/%" PRIu64,
                            range.start, range.end - 1, whole.end);
    } else {
        close(file);
        brume_answer_error(exchange, MHD_HTTP_RANGE_NOT_SATISFIABLE, "the range is past its end");
        brume_answer_header(exchange, "Content-Range", "bytes */%" PRIu64, whole.end);
    }
}

void brume_get_blob(brume_exchange *exchange) {
    brume_shelves *shelves = exchange->service->shelves;
    brume_hash hash;
    brume_error error;
    int file;
    if (!brume_exchange_hash(exchange, &hash))
        return;
    char *tag = brume_format("\"%s\"", exchange->names[0]);
    if (!shelves->open(shelves, hash, &file, &error))
        brume_answer_failure(exchange, &error);
    else if (file < 0)
        brume_answer_error(exchange, MHD_HTTP_NOT_FOUND, "there is no such blob");
    else
        answer_file(exchange, file, tag);
    free(tag);
}

void brume_put_blob(brume_exchange *exchange) {
    brume_shelves *shelves = exchange->service->shelves;
    brume_hash hash;
    brume_error error;
    if (!brume_exchange_hash(exchange, &hash))
        return;
    if (!brume_hash_equal(hash, exchange->upload_hash))
        brume_answer_error(exchange, MHD_HTTP_BAD_REQUEST, "the body's hash is %s",
                           brume_hash_to_text(exchange->upload_hash).text);
    else if (!shelves->put(shelves, BRUME_SHELF_DISPOSABLE, hash, &exchange->upload, &error))
        brume_answer_failure(exchange, &error);
    else
        brume_answer_json(exchange, MHD_HTTP_CREATED,
                          json_pack("{s:s}", "hash", exchange->names[0]));
}
