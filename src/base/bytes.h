/* Byte spans, and the counted arrays that the store's forms are made of.
 *
 * Every array starts on a multiple of 16 bytes, so a reader hands out pointers into the bytes
 * themselves and a mapped file needs no copy. */
#pragma once

#include "base/memory.h"

#include <stdint.h>
#include <string.h>

typedef struct brume_bytes {
    const void *data;
    size_t size;
} brume_bytes;

#define BRUME_ARRAY_BYTES(array)                                                                   \
    ((brume_bytes){(array).items, (array).count * sizeof *(array).items})
#define BRUME_BYTES(object) ((brume_bytes){&(object), sizeof(object)})

static inline bool brume_bytes_equal(brume_bytes a, brume_bytes b) {
    return a.size == b.size && (a.size == 0 || memcmp(a.data, b.data, a.size) == 0);
}

typedef BRUME_ARRAY(uint8_t) brume_writer;

/* Appends bytes as they are. */
void brume_write_bytes(brume_writer *writer, const void *data, size_t size);
void brume_write_array(brume_writer *writer, const void *items, size_t count, size_t item_bytes);

static inline brume_bytes brume_writer_bytes(const brume_writer *writer) {
    return (brume_bytes){writer->items, writer->count};
}

/* `failed` is sticky: after it is set, every read gives null and a count of 0. */
typedef struct brume_reader {
    brume_bytes bytes; /* aligned to 16 */
    size_t offset;
    bool failed;
} brume_reader;

/* Gives null for an empty array. Fails if the array was written with another item size. */
const void *brume_read_array(brume_reader *reader, size_t item_bytes, uint32_t *count);

/* As brume_read_array, but also fails unless the array has `count` items. */
const void *brume_read_exactly(brume_reader *reader, size_t item_bytes, size_t count);
