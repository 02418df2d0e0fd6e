#include "transcode/ktx/bc1.h"

#include "transcode/ktx/nearest.h"

#include <stb_dxt.h>
#include <string.h>

enum {
    LEAST_OPAQUE_ALPHA = 128,
    CLEAR_INDEX = 3
};

/* The order of the two ends tells whether the last entry is a colour, or clear. */
static void make_palette(const uint8_t bytes[8], brume_palette palette) {
    const int ends[2] = {bytes[0] | bytes[1] << 8, bytes[2] | bytes[3] << 8};
    for (int end = 0; end < 2; end++) {
        palette[end][0] = brume_widen(ends[end] >> 11, 5);
        palette[end][1] = brume_widen(ends[end] >> 5 & 63, 6);
        palette[end][2] = brume_widen(ends[end] & 31, 5);
    }
    for (int channel = 0; channel < 3; channel++) {
        const int first = palette[0][channel], second = palette[1][channel];
        palette[2][channel] = ends[0] > ends[1] ? (2 * first + second) / 3 : (first + second) / 2;
        palette[3][channel] = ends[0] > ends[1] ? (first + 2 * second) / 3 : 0;
    }
}

/* The library knows no alpha, so it only finds the ends for the texels that stay. */
static void punch_holes(const uint8_t rgba[64], uint8_t bytes[8]) {
    if ((bytes[0] | bytes[1] << 8) > (bytes[2] | bytes[3] << 8))
        memcpy(bytes, (uint8_t[]){bytes[2], bytes[3], bytes[0], bytes[1]}, 4);
    brume_palette palette;
    make_palette(bytes, palette);
    memcpy(palette[CLEAR_INDEX], palette[0], sizeof palette[0]);
    memset(bytes + 4, 0, 4);
    for (int texel = 0; texel < 16; texel++) {
        const int index = rgba[4 * texel + 3] < LEAST_OPAQUE_ALPHA
                              ? CLEAR_INDEX
                              : brume_nearest_entry(palette, &rgba[4 * texel], &(int){0});
        bytes[4 + texel / 4] |= index << 2 * (texel % 4);
    }
}

void brume_bc1_encode(const uint8_t rgba[64], uint8_t bytes[8]) {
    uint8_t opaque[16][4] = {0};
    int count = 0;
    for (int texel = 0; texel < 16; texel++)
        if (rgba[4 * texel + 3] >= LEAST_OPAQUE_ALPHA)
            memcpy(opaque[count++], &rgba[4 * texel], 3);
    for (int texel = count; count && texel < 16; texel++)
        memcpy(opaque[texel], opaque[texel - count], 3);
    stb_compress_dxt_block(bytes, *opaque, 0, STB_DXT_HIGHQUAL);
    if (count < 16)
        punch_holes(rgba, bytes);
}

void brume_bc1_decode(const uint8_t bytes[8], uint8_t rgba[64]) {
    const bool may_be_clear = (bytes[0] | bytes[1] << 8) <= (bytes[2] | bytes[3] << 8);
    brume_palette palette;
    make_palette(bytes, palette);
    for (int texel = 0; texel < 16; texel++) {
        const int index = bytes[4 + texel / 4] >> 2 * (texel % 4) & 3;
        for (int channel = 0; channel < 3; channel++)
            rgba[4 * texel + channel] = palette[index][channel];
        rgba[4 * texel + 3] = may_be_clear && index == CLEAR_INDEX ? 0 : UINT8_MAX;
    }
}
