/* For C and GLSL. */
#ifndef BRUME_SHADOW_LAYOUT_H
#define BRUME_SHADOW_LAYOUT_H

#include "base/shared_types.h"

/* Texels at the rim of a map that only its filter reads. */
#define BRUME_SHADOW_RIM 3u

/* A square of the atlas. A lamp has one, or six for the faces of a cube in the order +X, -X, +Y,
 * -Y, +Z, -Z. A sun's run from fine to coarse. */
BRUME_STRUCT(brume_gpu_shadow_map) {
    /* For a sun: texels from the map's centre, and nearness. For a lamp: those texels times the
     * depth, and the depth. */
    brume_matrix map_from_relative;
    brume_uint corner; /* x below y */
    brume_uint side;
    float near_m;      /* 0 for a sun */
    brume_uint scroll; /* x below y: added to a texel, which then wraps around */
};
BRUME_BUFFER(brume_gpu_shadow_map, brume_gpu_shadow_map, 16);

/* The see-through surfaces in front of 2x2 texels of the atlas. */
BRUME_STRUCT(brume_shadow_tint) {
    float first_nearness, last_nearness;
    brume_uvec2 absorbance_and_count; /* four half floats */
};
BRUME_BUFFER(brume_shadow_tint, brume_shadow_tint, 16);

#endif
