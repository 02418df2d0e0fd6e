/* Reading the sky and its prefiltered maps, in nits. */
#ifndef BRUME_SKY_GLSL
#define BRUME_SKY_GLSL

#include "render/shared/math.glsl"
#include "render/sky/sky_layout.h"

uniform sky_block {
    brume_gpu_sky sky;
};
uniform sampler2D sky_radiance, sky_diffuse, sky_specular;

vec3 read_sky(sampler2D map, vec3 direction, float level) {
    /* Straight up and down have no azimuth, and some drivers' atan fails on any exact axis. */
    direction = mix(direction, vec3(1e-9), lessThan(abs(direction), vec3(1e-9)));
    float across = length(direction.xz), azimuth = atan(direction.z, direction.x);
    vec2 uv = vec2(0.5 + azimuth / (2.0 * PI) + sky.rotation_turns, atan(across, direction.y) / PI);
    return textureLod(map, uv, level).rgb * sky.nits_per_unit;
}

vec3 sky_towards(vec3 direction) {
    return read_sky(sky_radiance, direction, 0.0);
}

/* What a white matte surface shows. */
vec3 sky_on_matte(vec3 normal) {
    return read_sky(sky_diffuse, normal, 0.0);
}

vec3 sky_on_gloss(vec3 direction, float roughness) {
    return read_sky(sky_specular, direction,
                    roughness * float(textureQueryLevels(sky_specular) - 1));
}

#endif
