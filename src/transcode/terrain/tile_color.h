/* A colour texture for each tile. One for the whole terrain would be too coarse nearby, and far
 * too coarse once a distant level has shrunk it. */
#pragma once

#include "format/material.h"
#include "image/image.h"
#include "transcode/terrain/ground.h"

typedef struct brume_terrain_painter {
    const brume_ground *ground;
    const brume_image *picture; /* to drape; without one, the colours are those of cover.h */
    uint32_t shore_side;        /* in texels, of a generated texture that has a shore in it */
} brume_terrain_painter;

/* Both outlive it. The picture may be null. */
brume_terrain_painter brume_terrain_painter_create(const brume_ground *ground,
                                                   const brume_image *picture);

/* Appends the form of format/texture.h, and sets how `use` maps the terrain's UVs to it. */
bool brume_tile_color_encode(const brume_terrain_painter *painter, size_t tile,
                             brume_texture_use *use, brume_writer *writer, brume_error *error);
