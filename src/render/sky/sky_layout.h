/* For C and GLSL. */
#ifndef BRUME_SKY_LAYOUT_H
#define BRUME_SKY_LAYOUT_H

#include "base/shared_types.h"

#define BRUME_ALBEDO_TABLE_SIDE 32u

BRUME_STRUCT(brume_gpu_sky) {
    brume_vec3 nits_per_unit;
    float rotation_turns;
    brume_vec3 mean_nits; /* over the sphere */
    brume_uint lights_scene;
};

#endif
