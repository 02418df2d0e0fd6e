/* Reading what pixels remember of the last frame. */
#ifndef BRUME_HISTORY_GLSL
#define BRUME_HISTORY_GLSL

#include "render/denoise/denoise_layout.h"
#include "render/denoise/texel.glsl"
#include "render/surface/surface.glsl"

uniform history_block {
    brume_light_history_buffer past_light; /* 0 if there is none */
};

struct remembered_light {
    mat2x3 light;
    vec2 counts;
    float deviation;
};

const float STEPS_A_SAMPLE = 4.0;

brume_light_history pack_history(remembered_light memory, surface_point point) {
    mat2x3 light = mat2x3(storable(memory.light[0] * pre_exposure()),
                          storable(memory.light[1] * pre_exposure()));
    uvec2 counts = uvec2(memory.counts * STEPS_A_SAMPLE + 0.5);
    return brume_light_history(uvec3(packHalf2x16(vec2(light[0].r, light[1].r)),
                                     packHalf2x16(vec2(light[0].g, light[1].g)),
                                     packHalf2x16(vec2(light[0].b, light[1].b))),
                               counts.x | counts.y << 8 | packHalf2x16(vec2(0, memory.deviation)),
                               point.depth_m,
                               packSnorm4x8(vec4(point.normal, 0)) | hash(point.id) << 24);
}

remembered_light unpack_history(brume_light_history past) {
    mat2x3 light = transpose(mat3x2(unpackHalf2x16(past.light.r), unpackHalf2x16(past.light.g),
                                    unpackHalf2x16(past.light.b)));
    return remembered_light(light / exposure.at[0].picture_scale,
                            unpackUnorm4x8(past.counts).xy * (255.0 / STEPS_A_SAMPLE),
                            unpackHalf2x16(past.counts).y);
}

vec2 place_before(ivec2 pixel) {
    return vec2(pixel) + texelFetch(surface_motion, pixel, 0).xy;
}

/* Whatever surface was there. Its counts are 0 if there was none. */
remembered_light recall_nearest(ivec2 pixel) {
    ivec2 before = ivec2(floor(place_before(pixel) + 0.5));
    if (uint64_t(past_light) == 0ul || !is_in_picture(before))
        return remembered_light(mat2x3(0), vec2(0), 0.0);
    return unpack_history(past_light.at[index_of_pixel(before)]);
}

#endif
