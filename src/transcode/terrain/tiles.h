/* A terrain as a model. Each tile is a node, a mesh and a texture of the same number, with a
 * material for each of its parts. It is also a group, which gives it levels of detail. */
#pragma once

#include "format/model.h"
#include "transcode/terrain/tile_color.h"
#include "transcode/terrain/triangulation.h"

typedef struct brume_tiles_desc {
    const brume_triangulation *triangulation;
    float tolerance_m;
    brume_terrain_painter painter;
    const brume_log *log;
} brume_tiles_desc;

/* Fills an empty model, which the caller frees even after a failure. */
bool brume_tiles_build(const brume_tiles_desc *desc, brume_model_source *model, brume_error *error);
