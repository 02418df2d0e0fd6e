/* What fog and smoke leave of a light on its way to a point. */
#ifndef BRUME_DIMMING_GLSL
#define BRUME_DIMMING_GLSL

#include "render/fog/fog.glsl"
#include "render/light/lights.glsl"
#include "render/volume/shadows.glsl"

float passed_by_shadowing_media(uint light, vec3 position, vec3 to_light, float distance_m) {
    if (light_has(light, BRUME_LIGHT_PIERCES_MEDIA))
        return 1.0;
    float optical_depth = fog_optical_depth(position, to_light, distance_m, is_sun(light));
    if (WITH(VOLUME_SHADOWS))
        optical_depth += volume_optical_depth(lights.at[light], position, distance_m);
    return exp(-optical_depth);
}

#endif
