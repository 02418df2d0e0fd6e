/* A picture's pixels as heights in metres. */
#pragma once

#include "base/bytes.h"
#include "base/log.h"
#include "transcode/terrain/field.h"

#include <brume/types.h>

typedef struct brume_heightmap {
    brume_ground_field heights_m;
    float step_m; /* between two neighbouring greys; 0 for floats */
} brume_heightmap;

/* Heeds the descriptor's `size_m` and `heights_m`. After a failure there is nothing to free. */
bool brume_heightmap_decode(brume_bytes file, const brume_terrain_desc *desc, const brume_log *log,
                            brume_heightmap *map, brume_error *error);
