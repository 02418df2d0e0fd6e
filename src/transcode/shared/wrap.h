/* Where a texture coordinate lands, as a sampler would have it. */
#pragma once

#include "format/material.h"

/* Of `size` along that axis. `wrap` is a BRUME_WRAP_*. */
static inline uint32_t brume_wrap_texel(float coordinate, uint32_t wrap, uint32_t size) {
    if (wrap == BRUME_WRAP_REPEAT)
        coordinate -= floorf(coordinate);
    if (wrap == BRUME_WRAP_MIRROR)
        coordinate = 1 - fabsf(coordinate - 2 * floorf(coordinate / 2) - 1);
    return coordinate > 0 ? (uint32_t)fminf(coordinate * size, size - 1.0F) : 0;
}
