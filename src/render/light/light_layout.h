/* For C and GLSL. */
#ifndef BRUME_LIGHT_LAYOUT_H
#define BRUME_LIGHT_LAYOUT_H

#include "base/shared_types.h"

/* The lights whose shadows one pass traces. */
#define BRUME_LIGHT_BATCH 16u

/* Suns come first in the frame's list, then lamps. */
BRUME_STRUCT(brume_gpu_light) {
    brume_vec3 position_relative;
    float radius;         /* a lamp's in metres; for a sun, the tangent of its angular radius */
    brume_vec3 direction; /* of travel */
    float inverse_range_squared;
    brume_vec3 intensity;
    float unused;
    /* A spot's falloff is the square of cosine * scale + offset, clamped. */
    float cone_scale, cone_offset;
    brume_vec2 also_unused;
};
BRUME_BUFFER(brume_gpu_light, brume_gpu_light, 16);

BRUME_STRUCT(brume_light_counts) {
    brume_uint suns, all;
};

#endif
