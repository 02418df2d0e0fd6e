/* The lights' maps of the volumes. For C and GLSL. */
#ifndef BRUME_MAP_LAYOUT_H
#define BRUME_MAP_LAYOUT_H

#include "base/shared_types.h"

/* How a point of map space becomes a place on the map, from -1 to 1. */
#define BRUME_MAP_ORTHOGRAPHIC 0u /* xy, and z is its depth in metres */
#define BRUME_MAP_PERSPECTIVE 1u  /* xy / z, and its depth is the distance from the lamp */
#define BRUME_MAP_OCTAHEDRAL 2u   /* its direction, with the same depth */

/* The centres of the outer texels lie on a map's edges, so filtering never leaves it. */
BRUME_STRUCT(brume_volume_map) {
    brume_matrix map_from_relative;
    brume_vec4 atlas_from_place; /* a scale in xy and an offset in zw */
    float near_m, far_m;
    brume_uint projection;
    float unused;
};
BRUME_BUFFER(brume_volume_map, brume_volume_map, 16);

/* What drawing a map takes besides. */
BRUME_STRUCT(brume_volume_map_view) {
    brume_matrix relative_from_map;
    brume_uvec2 corner_px;
    brume_uint side;
    brume_uint first_group; /* of the dispatch */
    brume_uint first_entry, entry_count;
    float step_voxels;
    float unused;
};
BRUME_BUFFER(brume_volume_map_view, brume_volume_map_view, 16);

#endif
