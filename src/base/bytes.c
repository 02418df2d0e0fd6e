#include "base/bytes.h"

#include <string.h>

enum {
    ARRAY_ALIGNMENT = 16
};

typedef struct array_header {
    uint64_t count, item_bytes;
} array_header;

void brume_write_bytes(brume_writer *writer, const void *data, size_t size) {
    if (size == 0)
        return;
    brume_array_reserve(writer, writer->count + size);
    memcpy(writer->items + writer->count, data, size);
    writer->count += size;
}

void brume_write_array(brume_writer *writer, const void *items, size_t count, size_t item_bytes) {
    static const uint8_t padding[ARRAY_ALIGNMENT];
    const array_header header = {count, item_bytes};
    brume_write_bytes(writer, &header, sizeof header);
    brume_write_bytes(writer, items, count * item_bytes);
    brume_write_bytes(writer, padding,
                      brume_round_up(writer->count, ARRAY_ALIGNMENT) - writer->count);
}

const void *brume_read_array(brume_reader *reader, size_t item_bytes, uint32_t *count) {
    *count = 0;
    array_header header;
    const size_t left = reader->bytes.size - reader->offset;
    reader->failed |= left < sizeof header;
    if (reader->failed)
        return NULL;
    const uint8_t *start = (const uint8_t *)reader->bytes.data + reader->offset;
    memcpy(&header, start, sizeof header);
    const size_t padded_bytes = brume_round_up(header.count * item_bytes, ARRAY_ALIGNMENT);
    reader->failed = header.item_bytes != item_bytes || header.count > UINT32_MAX ||
                     padded_bytes > left - sizeof header;
    if (reader->failed)
        return NULL;
    reader->offset += sizeof header + padded_bytes;
    *count = (uint32_t)header.count;
    return *count ? start + sizeof header : NULL;
}

const void *brume_read_exactly(brume_reader *reader, size_t item_bytes, size_t count) {
    uint32_t found = 0;
    const void *items = brume_read_array(reader, item_bytes, &found);
    reader->failed |= found != count;
    return reader->failed ? NULL : items;
}
