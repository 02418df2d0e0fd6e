/* For C and GLSL. */
#ifndef BRUME_DENOISE_LAYOUT_H
#define BRUME_DENOISE_LAYOUT_H

#include "base/shared_types.h"

/* The side of the squares over which a change of light is looked for. */
#define BRUME_CHANGE_TILE_PX 16u

/* What a pixel remembers. */
BRUME_STRUCT(brume_light_history) {
    brume_uvec3 light; /* diffuse and specular, as pairs of pre-exposed half floats */
    brume_uint counts; /* a byte for each lobe's samples, then the relative deviation as a half */
    float depth_m;
    brume_uint surface; /* its normal, and a little of its id */
};
BRUME_BUFFER(brume_light_history, brume_light_history, 8);

BRUME_STRUCT(brume_blur_settings) {
    brume_uint step_px;
    float reach_px;    /* the deviation of the whole filter, where nothing stops it */
    float frame_count; /* that will be averaged */
};

#endif
