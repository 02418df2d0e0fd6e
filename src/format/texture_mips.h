/* The chain of mips of a texture, before compression. */
#pragma once

#include "format/texture.h"

typedef struct brume_mip {
    uint32_t width, height;
    uint8_t *rgba;
} brume_mip;

/* Fills `mips` from the given size down to 1x1, and returns how many there are.
 * The caller frees their texels. */
uint32_t brume_texture_make_mips(const brume_texture_source *source, uint32_t width,
                                 uint32_t height, brume_mip mips[BRUME_TEXTURE_MAX_LEVELS]);
