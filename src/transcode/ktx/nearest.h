/* What the formats with four colours to a block share. */
#pragma once

#include <limits.h>
#include <stdbool.h>
#include <stdint.h>

typedef int brume_palette[4][3];

/* From 4 to 7 bits to 8, by repeating the highest. */
static inline int brume_widen(int value, int bits) {
    return value << (8 - bits) | value >> (2 * bits - 8);
}

static inline int brume_clamp_byte(int value) {
    return value < 0 ? 0 : value > UINT8_MAX ? UINT8_MAX : value;
}

/* The first of those that are nearest. Adds its squared distance to `error`. */
static inline int brume_nearest_entry(brume_palette palette, const uint8_t rgb[3], int *error) {
    int best = 0, least = INT_MAX;
    for (int index = 0; index < 4; index++) {
        const int red = palette[index][0] - rgb[0], green = palette[index][1] - rgb[1],
                  blue = palette[index][2] - rgb[2];
        const int distance = red * red + green * green + blue * blue;
        best = distance < least ? index : best;
        least = distance < least ? distance : least;
    }
    *error += least;
    return best;
}
