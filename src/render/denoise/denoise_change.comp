#version 460
/* A group sums the new samples of a tile, their squares, and what their pixels remember. */
#include "gpu/dispatch.glsl"

#include "render/denoise/history.glsl"
#include "render/shared/group_sum.glsl"

uniform change_block {
    brume_vec4_output tile_sums; /* the last component is their count */
};
uniform usampler2D samples;

vec4 compare_pixel(ivec2 pixel) {
    if (!is_in_picture(pixel))
        return vec4(0);
    light_texel fresh = unpack_texel(texelFetch(samples, pixel, 0));
    remembered_light past = recall_nearest(pixel);
    vec2 shared_lobes = presence_of(fresh) * step(0.1, past.counts) * pre_exposure();
    float light = min(dot(shared_lobes, brightness_of(fresh.light)), 65504.0);
    return vec4(light, light * light, dot(shared_lobes, brightness_of(past.light)),
                float(shared_lobes != vec2(0)));
}

void main() {
    vec4 sums = vec4(0);
    for (uint i = 0u; i < 4u; i++)
        sums += compare_pixel(ivec2(gl_WorkGroupID.xy * BRUME_CHANGE_TILE_PX +
                                    BRUME_GROUP_SIDE * uvec2(i & 1u, i >> 1) + pixel_in_group()));
    sums = group_sum(sums);
    if (gl_LocalInvocationIndex == 0u)
        tile_sums.at[gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x] = sums;
}
