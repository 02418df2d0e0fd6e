/* Reading the lights' shadow maps of the volumes. */
#ifndef BRUME_VOLUME_SHADOWS_GLSL
#define BRUME_VOLUME_SHADOWS_GLSL

#include "render/volume/moments.glsl"
#include "render/volume/volume_layout.h"

uniform volume_shadows_block {
    brume_volume_shadow_buffer volume_shadows;
    uint volume_shadow_count;
};
uniform sampler2DArray shadow_totals; /* the optical depth right through */
uniform sampler2DArray shadow_moments;

bool has_volume_shadow(uint light) {
    return light < volume_shadow_count;
}

vec3 to_shadow_map(uint light, vec3 position) {
    return transform_point(volume_shadows.at[light].map_from_relative, position);
}

/* Between the light and a point of its map. */
float volume_optical_depth(uint light, vec3 point) {
    vec3 place = vec3(point.xy, light);
    float total = point.z > -1.0 ? textureLod(shadow_totals, place, 0.0).r : 0.0;
    if (total < 1e-3 || point.z >= 1.0)
        return total;
    return total * share_before(decode_moments(textureLod(shadow_moments, place, 0.0)), point.z);
}

#endif
