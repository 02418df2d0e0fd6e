#version 460
/* A group finds the mean brightness of one cell of the picture, and how much it should count. */
#include "gpu/dispatch.glsl"

#include "render/post/post_layout.h"
#include "render/shared/group_sum.glsl"
#include "render/sky/sky.glsl"
#include "render/surface/surface.glsl"
#include "render/volume/media.glsl"

uniform cells_block {
    brume_vec2_output cells; /* the log2 of its nits, and its weight */
};
uniform sampler2D picture;

/* The subject matters more than the sky behind it, and pure black says nothing about exposure. */
const float SKY_WEIGHT = 0.25;

void main() {
    const uvec2 cell_counts = uvec2(BRUME_METER_COLUMNS, BRUME_METER_ROWS);
    vec2 uv = (vec2(thread_pixel()) + 0.5) / vec2(cell_counts * BRUME_GROUP_SIDE);
    ivec2 pixel = ivec2(uv * vec2(frame.camera.size_px));
    /* An upscaled picture is larger than its frame. */
    vec4 color = texelFetch(picture, ivec2(uv * vec2(textureSize(picture, 0))), 0);
    float nits = luminance(color.rgb) / pre_exposure();
    /* A cut-out is exposed as it would be before its sky, or thin smoke would count as dark. */
    if (frame.hides_sky != 0u)
        nits += (1.0 - color.a) *
                luminance(sky_towards(normalize(ray_through(frame.camera, pixel).direction)));
    float centrality = 1.25 - 2.0 * dot(uv - 0.5, uv - 0.5);
    float weight = nits > 1e-30 ? centrality * mix(SKY_WEIGHT, 1.0, color.a) : 0.0;
    surface_material material = load_surface_material(pixel);
    if (material.unlit && frame.unlit_follows_exposure != 0u) {
        /* Metering what follows the exposure would chase its own tail. Smoke before it still
         * counts. */
        float transmittance = load_media(pixel).transmittance;
        nits -= transmittance * luminance(material.base_color) * unlit_white_nits();
        weight *= nits > 0.0 ? saturate(1.0 - 2.0 * transmittance) : 0.0;
    }
    vec2 total = group_sum(vec2(nits * weight, weight));
    if (gl_LocalInvocationIndex == 0u)
        cells.at[gl_WorkGroupID.y * cell_counts.x + gl_WorkGroupID.x] =
            total.y > 0.0 ? vec2(log2(total.x / total.y), total.y) : vec2(0);
}
