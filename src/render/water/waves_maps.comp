#version 460
/* Finds each cascade's slopes, and what is left of the foam of the last seconds. */
#include "gpu/dispatch.glsl"

#include "render/water/water_layout.h"
#include "sea/shape.h"

uniform maps_block {
    brume_wave_settings settings;
};
uniform sampler2DArray fields, births;
uniform writeonly image2DArray new_maps;
uniform writeonly image2D new_drift;

vec4 field_at(ivec2 offset) {
    ivec2 texel = (thread_pixel() + offset) & int(BRUME_WAVE_SIDE - 1u);
    return texelFetch(fields, ivec3(texel, gl_WorkGroupID.z), 0);
}

/* A texel. The plain difference would lose a fifth of the shortest waves. */
float slope_along(ivec2 axis) {
    return (8.0 * (field_at(axis).x - field_at(-axis).x) -
            (field_at(2 * axis).x - field_at(-2 * axis).x)) /
           12.0;
}

float surviving_foam() {
    const float tick_seconds = BRUME_FOAM_TICK_SECONDS;
    float foam = 0.0;
    for (uint age = 0u; age < BRUME_FOAM_TICKS; age++) {
        float seconds = settings.newest_age_seconds + float(age) * tick_seconds;
        float left = seconds < 0.0 ? 1.0 + seconds / tick_seconds
                                   : exp(-BRUME_FOAM_DECAY_PER_SECOND * seconds);
        uint tick = (settings.newest_tick + BRUME_FOAM_TICKS - age) % BRUME_FOAM_TICKS;
        foam = max(foam, left * texelFetch(births, ivec3(thread_pixel(), tick), 0).r);
    }
    return foam;
}

void main() {
    uint cascade = gl_WorkGroupID.z;
    vec4 field = field_at(ivec2(0));
    vec2 slope = vec2(slope_along(ivec2(1, 0)), slope_along(ivec2(0, 1))) *
                 (float(BRUME_WAVE_SIDE) / settings.sizes_m[cascade]);
    imageStore(new_maps, ivec3(thread_pixel(), cascade), vec4(field.x, slope, field.y));
    if (cascade == 0u)
        imageStore(new_drift, thread_pixel(), vec4(field.zw, surviving_foam(), 0));
}
