/* For C and GLSL. */
#ifndef BRUME_SKY_LAYOUT_H
#define BRUME_SKY_LAYOUT_H

#include "render/sky/atmosphere_layout.h"

#define BRUME_ALBEDO_TABLE_SIDE 32u

BRUME_STRUCT(brume_gpu_sky) {
    brume_vec3 nits_per_unit;
    float rotation_turns;
    brume_uint lights_scene;
    brume_uint is_atmosphere;
    float air_km_per_m; /* 0 if there is no aerial perspective */
    float least_air_m;  /* that aerial perspective must reach */
    /* Real-time paths take the sea for the lower half of the sky. */
    brume_uint has_sea;
    float sea_level_relative;
    brume_vec3 sea_albedo;
    brume_gpu_atmosphere atmosphere;
};

#endif
