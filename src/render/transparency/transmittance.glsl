/* What a pixel's see-through layers let through. */
#ifndef BRUME_TRANSMITTANCE_GLSL
#define BRUME_TRANSMITTANCE_GLSL

#include "render/shared/frame.glsl"
#include "render/transparency/six_moments.glsl"
#include "render/transparency/transparency_layout.h"

uniform layer_moments_block {
    brume_vec4_buffer layer_totals;           /* 0 if nothing is see-through */
    brume_layer_moments_buffer layer_moments; /* only where there is a layer */
    vec2 layer_warp;
};

float warp_depth(float depth_m) {
    return clamp(log2(max(depth_m, 1e-30)) * layer_warp.x + layer_warp.y, -1.0, 1.0);
}

/* The absorbance for each colour, and the number of layers. */
vec4 load_layer_totals(ivec2 pixel) {
    return uint64_t(layer_totals) != 0ul ? layer_totals.at[index_of_pixel(pixel)] : vec4(0);
}

moment_fit load_layer_fit(ivec2 pixel) {
    return fit_moments(layer_moments.at[index_of_pixel(pixel)].powers);
}

vec3 passed_by_layers(ivec2 pixel, float depth_m) {
    vec4 totals = load_layer_totals(pixel);
    return totals.a > 0.0
               ? exp(-totals.rgb * share_before(load_layer_fit(pixel), warp_depth(depth_m)))
               : vec3(1);
}

#endif
