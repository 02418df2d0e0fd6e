/* Resizing textures in linear light. */
#pragma once

#include "format/texture.h"

/* The texels of `source` at another size, with colour weighted by coverage and normals of unit
 * length. A side that is exactly halved keeps its mean. The caller frees the result. */
uint8_t *brume_texture_resize(const brume_texture_source *source, uint32_t width, uint32_t height);
