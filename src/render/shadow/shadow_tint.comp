#version 460
/* Gathers the see-through surfaces in front of each stale map's opaque ones. */
#include "gpu/dispatch.glsl"

#include "render/scene/coverage.glsl"
#include "render/shadow/shadow_layout.h"
#include "render/shadow/stale.glsl"
#include "render/visibility/layers.glsl"

uniform tint_block {
    brume_vec2_buffer depths;
    brume_shadow_tint_output tints;
};

uint view;
ivec2 pixel;
vec2 nearness_range;
uvec4 sums; /* absorbance in fixed point, which adds up the same in any order, and the count */

void visit_layer(placed_triangle layer) {
    brume_gpu_camera camera = stale_views.at[view];
    pixel_crossing at = cross_placed_triangle(layer, camera, pixel, 1.0);
    surface_coverage coverage = coverage_at(at.triangle, at.crossing.point);
    if (is_opaque(coverage) || coverage.alpha <= 0.0)
        return;
    float nearness = nearness_from_depth(camera, at.crossing.depth_m);
    nearness_range = vec2(max(nearness_range.x, nearness), min(nearness_range.y, nearness));
    sums += uvec4(absorbance_of(passed_light(coverage, 1.0)) * 4096.0 + 0.5, 1);
}

void main() {
    uvec2 first_pixel;
    if (!find_square(BRUME_GROUP_SIDE, view, first_pixel))
        return;
    pixel = ivec2(first_pixel + pixel_in_group());
    uvec2 corner = stale_views.at[view].corner_px, texel = corner + uvec2(pixel);
    uint above = 2u * texel.y * stale_width + texel.x;
    vec2 opaque = min(depths.at[above], depths.at[above + stale_width]);
    nearness_range = vec2(0, FAR_AWAY);
    sums = uvec4(0);
    visit_layers(ivec2(first_pixel), corner, stale_width,
                 layer_visitor(stale_views.at[view].position, ivec2(pixel_in_group()),
                               min(opaque.x, opaque.y), 0u, 1u));
    vec4 values = min(vec4(vec3(sums.rgb) / 4096.0, sums.a), 2048.0);
    tints.at[texel.y * stale_width + texel.x] =
        brume_shadow_tint(nearness_range.x, nearness_range.y,
                          uvec2(packHalf2x16(values.rg), packHalf2x16(values.ba)));
}
