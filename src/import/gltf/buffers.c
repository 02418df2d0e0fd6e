#include "import/gltf/buffers.h"

#include <ctype.h>
#include <meshoptimizer.h>
#include <sodium.h>
#include <string.h>
#include <strings.h>

typedef enum meshopt_mode {
    MODE_ATTRIBUTES,
    MODE_TRIANGLES,
    MODE_INDICES
} meshopt_mode;

typedef enum meshopt_filter {
    FILTER_NONE,
    FILTER_OCTAHEDRAL,
    FILTER_QUATERNION,
    FILTER_EXPONENTIAL
} meshopt_filter;

/* The codecs spend at least two bits on every 16 bytes, which bounds an honest count. */
enum {
    MESHOPT_MAX_RATIO = 64
};

bool brume_gltf_is_data_uri(const char *uri) {
    return strncasecmp(uri, "data:", strlen("data:")) == 0;
}

/* Undoes percent-encoding and gives the new length. A stray percent sign stays, as people mean. */
static size_t unescape(char *text) {
    size_t length = 0;
    for (const char *next = text; *next; next++) {
        unsigned char byte = *next;
        if (*next == '%' && isxdigit((uint8_t)next[1]) && isxdigit((uint8_t)next[2])) {
            sodium_hex2bin(&byte, 1, next + 1, 2, NULL, NULL, NULL);
            next += 2;
        }
        text[length++] = (char)byte;
    }
    text[length] = '\0';
    return length;
}

static bool read_data_uri(brume_import *import, const char *uri, brume_bytes *bytes,
                          brume_error *error) {
    static const char base64_mark[] = ";base64";
    const char *comma = strchr(uri, ',');
    if (!comma)
        return brume_fail(error, BRUME_ERROR_CORRUPT, "the data URI has no comma");
    char *text = brume_format("%s", comma + 1);
    const size_t length = unescape(text), mark_length = strlen(base64_mark);
    if (comma < uri + mark_length ||
        strncasecmp(comma - mark_length, base64_mark, mark_length) != 0) {
        *bytes = (brume_bytes){brume_import_keep(import, text), length};
        return true;
    }
    uint8_t *data = brume_import_allocate(import, length, 1);
    const int status = sodium_base642bin(data, length, text, length, "= \r\n", &bytes->size, NULL,
                                         sodium_base64_VARIANT_ORIGINAL_NO_PADDING);
    bytes->data = data;
    free(text);
    return status == 0 ||
           brume_fail(error, BRUME_ERROR_CORRUPT, "the data URI is not valid base64");
}

const char *brume_gltf_uri_path(brume_import *import, const char *uri) {
    char *path = brume_import_keep(import, brume_format("%s", uri));
    unescape(path);
    return brume_import_path(import, path);
}

bool brume_gltf_read_uri(brume_import *import, const char *uri, brume_bytes *bytes,
                         brume_error *error) {
    if (brume_gltf_is_data_uri(uri))
        return read_data_uri(import, uri, bytes, error);
    /* An authority starts at the first slash, with or without a scheme before it. */
    if (strncmp(uri + strcspn(uri, "/"), "//", 2) == 0 && (*uri == '/' || strstr(uri, "://")))
        return brume_fail(error, BRUME_ERROR_UNSUPPORTED,
                          "URLs are never fetched; put the file beside the model");
    return brume_import_read(import, brume_gltf_uri_path(import, uri), bytes, error);
}

static bool read_buffer(brume_gltf_item buffer, brume_bytes *bytes) {
    brume_gltf *gltf = buffer.gltf;
    const char *uri = brume_gltf_string(buffer, "uri");
    const size_t size = brume_gltf_size(buffer, "byteLength", 0);
    if (!brume_gltf_require(buffer, "byteLength"))
        return false;
    const char *name = !uri                          ? "the binary chunk"
                       : brume_gltf_is_data_uri(uri) ? "its data"
                                                     : brume_gltf_uri_path(gltf->import, uri);
    brume_error cause;
    if (!uri && (buffer.index != 0 || !gltf->binary_chunk.data))
        return brume_gltf_fail(buffer, "has no \"uri\" and no binary chunk");
    if (!uri) {
        *bytes = gltf->binary_chunk;
    } else if (!brume_gltf_read_uri(gltf->import, uri, bytes, &cause)) {
        brume_gltf_record_fault(buffer, cause.code, "cannot read %s: %s", name, cause.message);
        return false;
    }
    if (bytes->size < size)
        return brume_gltf_fail(buffer, "%s is truncated: it has %zu of its %zu bytes", name,
                               bytes->size, size);
    bytes->size = size;
    gltf->read_bytes += uri && !brume_gltf_is_data_uri(uri) ? size : 0;
    return true;
}

/* A view and its meshopt extension name their bytes with the same three members. */
static bool read_range(brume_gltf_item range, brume_bytes *bytes) {
    const brume_gltf_item buffer = brume_gltf_follow(range, "buffer", BRUME_GLTF_BUFFERS);
    const size_t offset = brume_gltf_size(range, "byteOffset", 0);
    const size_t size = brume_gltf_size(range, "byteLength", 0);
    if (!brume_gltf_require(range, "buffer") || !brume_gltf_require(range, "byteLength"))
        return false;
    brume_gltf_memo *memo = brume_gltf_memo_of(buffer);
    if (!memo->is_known && !read_buffer(buffer, &memo->bytes))
        return false;
    memo->is_known = true;
    if (offset + size > memo->bytes.size)
        return brume_gltf_fail(range, "ends at byte %zu, out of range of its buffer of %zu",
                               offset + size, memo->bytes.size);
    *bytes = (brume_bytes){(const uint8_t *)memo->bytes.data + offset, size};
    return true;
}

/* The library asserts these rules of the extension. */
static bool is_meshopt_layout(meshopt_mode mode, meshopt_filter filter, size_t count,
                              size_t stride) {
    if (mode != MODE_ATTRIBUTES)
        return filter == FILTER_NONE && (stride == 2 || stride == 4) &&
               (mode == MODE_INDICES || count % 3 == 0);
    if (filter == FILTER_OCTAHEDRAL)
        return stride == 4 || stride == 8;
    if (filter == FILTER_QUATERNION)
        return stride == 8;
    return stride > 0 && stride <= 256 && stride % 4 == 0;
}

static bool decompress(brume_gltf_item meshopt, brume_bytes *bytes) {
    static const char *const modes[] = {"ATTRIBUTES", "TRIANGLES", "INDICES", NULL};
    static const char *const filters[] = {"NONE", "OCTAHEDRAL", "QUATERNION", "EXPONENTIAL", NULL};
    static int (*const decoders[])(void *, size_t, size_t, const unsigned char *, size_t) = {
        meshopt_decodeVertexBuffer, meshopt_decodeIndexBuffer, meshopt_decodeIndexSequence};
    static void (*const unfilters[])(void *, size_t, size_t) = {
        NULL, meshopt_decodeFilterOct, meshopt_decodeFilterQuat, meshopt_decodeFilterExp};

    const meshopt_mode mode = brume_gltf_choice(meshopt, "mode", modes);
    const meshopt_filter filter = brume_gltf_choice(meshopt, "filter", filters);
    const size_t count = brume_gltf_size(meshopt, "count", 0);
    const size_t stride = brume_gltf_size(meshopt, "byteStride", 0);
    brume_bytes packed;
    if (!read_range(meshopt, &packed))
        return false;
    if (!is_meshopt_layout(mode, filter, count, stride))
        return brume_gltf_fail(meshopt, "its meshopt mode, filter, stride and count do not agree");
    if (count * stride > MESHOPT_MAX_RATIO * packed.size)
        return brume_gltf_fail(meshopt, "its meshopt data is too short for %zu elements", count);
    void *data = brume_import_allocate(meshopt.gltf->import, count, stride);
    if (decoders[mode](data, count, stride, packed.data, packed.size) != 0)
        return brume_gltf_fail(meshopt, "its meshopt data is damaged");
    if (filter != FILTER_NONE)
        unfilters[filter](data, count, stride);
    *bytes = (brume_bytes){data, count * stride};
    return true;
}

bool brume_gltf_view_bytes(brume_gltf_item user, brume_bytes *bytes) {
    const brume_gltf_item view = brume_gltf_follow(user, "bufferView", BRUME_GLTF_BUFFER_VIEWS);
    if (!brume_gltf_require(user, "bufferView"))
        return false;
    brume_gltf_memo *memo = brume_gltf_memo_of(view);
    if (!memo->is_known) {
        /* A compressed view's own buffer is a fallback, which need not exist. */
        const brume_gltf_item meshopt = brume_gltf_extension(view, "EXT_meshopt_compression");
        memo->is_known =
            meshopt.json ? decompress(meshopt, &memo->bytes) : read_range(view, &memo->bytes);
    }
    *bytes = memo->bytes;
    return memo->is_known;
}
