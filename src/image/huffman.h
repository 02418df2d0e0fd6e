/* Canonical Huffman codes for deflate's alphabet of literals and lengths. */
#pragma once

#include <stdint.h>

enum {
    BRUME_HUFFMAN_SYMBOLS = 286,
    BRUME_HUFFMAN_LONGEST = 14
};

typedef struct brume_huffman_code {
    uint16_t bits; /* the first to be sent is the lowest */
    uint16_t length;
} brume_huffman_code;

/* At least two counts must be positive. A symbol whose count is 0 gets no code. */
void brume_huffman_build(const uint32_t counts[BRUME_HUFFMAN_SYMBOLS],
                         brume_huffman_code codes[BRUME_HUFFMAN_SYMBOLS]);

static inline uint32_t brume_reverse_bits(uint32_t bits, uint32_t count) {
    uint32_t reversed = 0;
    for (uint32_t bit = 0; bit < count; bit++)
        reversed = reversed << 1 | (bits >> bit & 1);
    return reversed;
}
