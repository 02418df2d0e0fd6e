/* Reading the sky and its prefiltered maps, in nits. */
#ifndef BRUME_SKY_GLSL
#define BRUME_SKY_GLSL

#include "render/shared/math.glsl"
#include "render/sky/sky_layout.h"

uniform sky_block {
    brume_gpu_sky sky;
};
uniform sampler2D sky_radiance;
/* A picture's prefiltered maps, and the atmosphere's. */
uniform sampler2D sky_diffuse, sky_specular;
uniform sampler2DArray sky_blurred;

vec2 sky_uv(vec3 direction) {
    return vec2(0.5 + angle_of(direction.z, direction.x) / (2.0 * PI) + sky.rotation_turns,
                angle_of(length(direction.xz), direction.y) / PI);
}

vec3 sky_direction(vec2 uv) {
    float azimuth = 2.0 * PI * (uv.x - 0.5), polar = PI * uv.y;
    return vec3(sin(polar) * cos(azimuth), cos(polar), sin(polar) * sin(azimuth));
}

vec3 sky_towards(vec3 direction) {
    return textureLod(sky_radiance, sky_uv(direction), 0.0).rgb * sky.nits_per_unit;
}

vec3 matte_sky_at(vec2 uv) {
    if (sky.is_atmosphere != 0u)
        return textureLod(sky_blurred, vec3(uv, BRUME_BLURRED_SKY_LAYERS - 1u), 0.0).rgb *
               sky.nits_per_unit;
    return textureLod(sky_diffuse, uv, 0.0).rgb * sky.nits_per_unit;
}

/* What a white matte surface shows. */
vec3 sky_on_matte(vec3 normal) {
    return matte_sky_at(sky_uv(normal));
}

/* Over four directions to the corners of a tetrahedron, the matte map averages to the mean. */
vec3 mean_sky() {
    const float polar = 0.304;
    return 0.25 * (matte_sky_at(vec2(0.125, polar)) + matte_sky_at(vec2(0.625, polar)) +
                   matte_sky_at(vec2(0.375, 1.0 - polar)) + matte_sky_at(vec2(0.875, 1.0 - polar)));
}

vec3 sky_on_gloss(vec3 direction, float roughness) {
    vec2 uv = sky_uv(direction);
    if (sky.is_atmosphere == 0u)
        return textureLod(sky_specular, uv, roughness * float(textureQueryLevels(sky_specular) - 1))
                   .rgb *
               sky.nits_per_unit;
    float level = min(roughness, 0.999) * float(BRUME_BLURRED_SKY_LAYERS - 1u),
          coarser = floor(level);
    vec4 finer = coarser > 0.0 ? textureLod(sky_blurred, vec3(uv, coarser - 1.0), 0.0)
                               : textureLod(sky_radiance, uv, 0.0);
    return mix(finer, textureLod(sky_blurred, vec3(uv, coarser), 0.0), level - coarser).rgb *
           sky.nits_per_unit;
}

#endif
