/* Aerial perspective: what the air between the camera and a depth does to the light from there. */
#ifndef BRUME_AIR_GLSL
#define BRUME_AIR_GLSL

#include "render/shared/frame.glsl"
#include "render/sky/sky.glsl"

uniform sampler2DArray air_light, air_transmittance;

/* The air is never shadowed, so it starts this far off, or it would glow indoors. */
const float AIR_STARTS_KM = 0.06;

/* The last slice lies beyond everything, and the first one's start has no air. */
float air_span_m() {
    return max(max(frame.camera.far_m, sky.least_air_m) - AIR_STARTS_KM / sky.air_km_per_m, 1e-9);
}

/* `nits` is already weighted by the `share` of the pixel that it covers. */
vec3 through_air(ivec2 pixel, float depth_m, vec3 nits, vec3 share) {
    if (sky.air_km_per_m == 0.0 || depth_m * sky.air_km_per_m <= AIR_STARTS_KM)
        return nits;
    float along = saturate((depth_m - AIR_STARTS_KM / sky.air_km_per_m) / air_span_m());
    float end = max(ceil(sqrt(along) * float(BRUME_AIR_SIDE / 2u)), 1.0);
    float blend =
        (along * float(BRUME_AIR_SIDE * BRUME_AIR_SIDE / 4u) - (end - 1.0) * (end - 1.0)) /
        (2.0 * end - 1.0);
    vec3 far = vec3((vec2(pixel) + 0.5) / vec2(frame.camera.size_px), end - 1.0),
         near = far - vec3(0, 0, 1);
    vec3 light = mix(end > 1.0 ? textureLod(air_light, near, 0.0) : vec4(0),
                     textureLod(air_light, far, 0.0), blend)
                     .rgb;
    vec3 passed = mix(end > 1.0 ? textureLod(air_transmittance, near, 0.0) : vec4(1),
                      textureLod(air_transmittance, far, 0.0), blend)
                      .rgb;
    return nits * passed + share * light * sky.nits_per_unit;
}

#endif
