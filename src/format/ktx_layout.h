/* The start of a KTX 2.0 file, as its specification lays it out. The levels' index follows it. */
#pragma once

#include <stdint.h>

#define BRUME_KTX_IDENTIFIER "\xabKTX 20\xbb\r\n\x1a\n"

typedef struct brume_ktx_header {
    char identifier[12];
    uint32_t format, type_size;
    uint32_t width, height, depth;
    uint32_t layer_count, face_count, level_count;
    uint32_t supercompression;
    uint32_t descriptor_offset, descriptor_bytes;
    uint32_t keys_offset, keys_bytes;
    uint64_t global_offset, global_bytes;
} brume_ktx_header;

/* The finest comes first in the index, and last in the file. */
typedef struct brume_ktx_level {
    uint64_t offset, bytes, expanded_bytes;
} brume_ktx_level;
