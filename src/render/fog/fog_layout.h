/* For C and GLSL. */
#ifndef BRUME_FOG_LAYOUT_H
#define BRUME_FOG_LAYOUT_H

#include "base/shared_types.h"

/* In relative space. */
BRUME_STRUCT(brume_gpu_fog) {
    brume_vec3 low;
    float extinction_per_m;
    brume_vec3 high;
    float falloff_per_m;
    brume_vec3 albedo;
    float anisotropy;
    float base_m, sun_reach_m;
    brume_vec2 unused;
};
BRUME_BUFFER(brume_gpu_fog, brume_gpu_fog, 16);

/* Cells ("froxels") run along x first, then y, then the view. Slice n starts at the planar depth
 * first_m * exp2(n * growth) - shift_m. */
BRUME_STRUCT(brume_froxel_grid) {
    brume_uvec3 counts;
    brume_uint tile_px;
    float first_m, growth, shift_m;
};

/* That share the pixels of one tile. */
#define BRUME_COLUMN_THREADS 8u

/* What the pixels of one tile have in common. */
BRUME_STRUCT(brume_fog_column) {
    float farthest_m; /* of their opaque surfaces */
    float absorbance; /* of their see-through layers, on average */
    float moments[6];
};
BRUME_BUFFER(brume_fog_column, brume_fog_column, 16);

#endif
