#include "format/bvol_layout.h"

#include "base/hash.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

static void store_integer(uint8_t *bytes, uint64_t value, size_t byte_count) {
    for (size_t i = 0; i < byte_count; i++)
        bytes[i] = (uint8_t)(value >> 8 * i);
}

void brume_put_integer(brume_writer *writer, uint64_t value, size_t byte_count) {
    uint8_t bytes[sizeof value];
    store_integer(bytes, value, byte_count);
    brume_write_bytes(writer, bytes, byte_count);
}

void brume_put_float(brume_writer *writer, float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    brume_put_integer(writer, bits, sizeof bits);
}

void brume_put_double(brume_writer *writer, double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    brume_put_integer(writer, bits, sizeof bits);
}

void brume_put_counts(brume_writer *writer, brume_uvec3 counts) {
    for (int axis = 0; axis < 3; axis++)
        brume_put_integer(writer, counts.raw[axis], 4);
}

void brume_put_box(brume_writer *writer, brume_box box) {
    if (brume_box_is_empty(box))
        box = (brume_box){.min = {{1, 1, 1}}};
    for (int i = 0; i < 6; i++)
        brume_put_double(writer, (i < 3 ? box.min : box.max).raw[i % 3]);
}

void brume_put_affine(brume_writer *writer, const brume_affine *affine) {
    for (int i = 0; i < 12; i++)
        brume_put_double(writer, affine->rows[i / 4][i % 4]);
}

brume_bytes brume_take_bytes(brume_field_reader *reader, uint64_t size) {
    reader->failed |= size > reader->rest.size;
    if (reader->failed || size == 0)
        return (brume_bytes){0};
    const uint8_t *start = reader->rest.data;
    reader->rest = (brume_bytes){start + size, reader->rest.size - size};
    return (brume_bytes){start, size};
}

uint64_t brume_take_integer(brume_field_reader *reader, size_t byte_count) {
    const brume_bytes bytes = brume_take_bytes(reader, byte_count);
    uint64_t value = 0;
    for (size_t i = 0; i < bytes.size; i++)
        value |= (uint64_t)((const uint8_t *)bytes.data)[i] << 8 * i;
    return value;
}

float brume_take_float(brume_field_reader *reader) {
    const uint32_t bits = brume_take_word(reader);
    float value;
    memcpy(&value, &bits, sizeof value);
    reader->failed |= !isfinite(value);
    return value;
}

double brume_take_double(brume_field_reader *reader) {
    const uint64_t bits = brume_take_integer(reader, sizeof bits);
    double value;
    memcpy(&value, &bits, sizeof value);
    reader->failed |= !isfinite(value);
    return value;
}

brume_uvec3 brume_take_counts(brume_field_reader *reader) {
    brume_uvec3 counts;
    for (int axis = 0; axis < 3; axis++)
        counts.raw[axis] = brume_take_word(reader);
    return counts;
}

brume_box brume_take_box(brume_field_reader *reader) {
    brume_box box;
    for (int i = 0; i < 6; i++)
        (i < 3 ? &box.min : &box.max)->raw[i % 3] = brume_take_double(reader);
    return brume_box_is_empty(box) ? brume_box_empty() : box;
}

brume_affine brume_take_affine(brume_field_reader *reader) {
    brume_affine affine;
    for (int i = 0; i < 12; i++)
        affine.rows[i / 4][i % 4] = brume_take_double(reader);
    return affine;
}

void brume_chunk_begin(brume_writer *chunk, const char tag[4], uint32_t flags) {
    brume_write_bytes(chunk, tag, 4);
    brume_put_integer(chunk, flags, 4);
    brume_put_integer(chunk, 0, 8);
}

void brume_chunk_end(brume_writer *chunk) {
    store_integer(chunk->items + 8, chunk->count - BRUME_CHUNK_HEADER_BYTES, 8);
    const brume_hash hash = brume_hash_bytes(brume_writer_bytes(chunk));
    brume_write_bytes(chunk, hash.bytes, BRUME_CHUNK_CHECKSUM_BYTES);
}

/* No bytes if its header gives a size that the file cannot hold. */
static brume_bytes fetch_chunk(const brume_readable *file, uint64_t offset, brume_writer *buffer) {
    brume_field_reader header = {
        .rest = brume_readable_part(file, offset, BRUME_CHUNK_HEADER_BYTES, buffer)};
    brume_take_bytes(&header, BRUME_CHUNK_HEADER_BYTES - 8);
    const uint64_t size = brume_take_integer(&header, 8);
    if (header.failed || size > file->bytes.size - offset)
        return (brume_bytes){0};
    return brume_readable_part(file, offset, BRUME_CHUNK_FRAMING_BYTES + size, buffer);
}

bool brume_chunk_read(const brume_readable *file, uint64_t offset, brume_writer *buffer,
                      brume_chunk *chunk, brume_error *error) {
    *chunk = (brume_chunk){0};
    brume_field_reader reader = {.rest = fetch_chunk(file, offset, buffer)};
    const uint8_t *start = brume_take_bytes(&reader, 4).data;
    chunk->flags = brume_take_word(&reader);
    chunk->payload = brume_take_bytes(&reader, brume_take_integer(&reader, 8));
    const brume_bytes checksum = brume_take_bytes(&reader, BRUME_CHUNK_CHECKSUM_BYTES);
    if (!start || !checksum.data)
        return brume_fail_damaged(error, "the chunk at byte %" PRIu64 " runs past the end", offset);
    const brume_hash hash =
        brume_hash_bytes((brume_bytes){start, BRUME_CHUNK_HEADER_BYTES + chunk->payload.size});
    if (memcmp(hash.bytes, checksum.data, BRUME_CHUNK_CHECKSUM_BYTES) != 0)
        return brume_fail_damaged(error, "the chunk at byte %" PRIu64 " fails its checksum",
                                  offset);
    for (int i = 0; i < 4; i++)
        chunk->tag[i] = (char)(start[i] >= ' ' && start[i] <= '~' ? start[i] : '?');
    return true;
}
