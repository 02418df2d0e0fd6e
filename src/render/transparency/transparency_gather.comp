#version 460
/* Sums absorbance and its moments. The sums are in fixed point, so their order changes nothing. */
#include "gpu/dispatch.glsl"

#include "render/transparency/layer.glsl"

uniform gather_block {
    brume_vec4_output new_totals;
    brume_layer_moments_output new_moments;
};

/* One layer fits 32 bits, which convert faster than the sums' 64. */
const float UNIT = 134217728.0, COLOR_UNIT = 65536.0;

i64vec3 absorbance_sums, odd_sums, even_sums;
uvec3 color_sums;
uint layer_count;

void visit_layer(placed_triangle layer) {
    pixel_crossing at;
    surface_coverage coverage;
    vec3 passed;
    if (!find_layer(layer, thread_pixel(), at, coverage, passed))
        return;
    vec3 absorbance = absorbance_of(passed) * UNIT;
    float depth = warp_depth(at.crossing.depth_m), squared = depth * depth;
    vec3 odd = mean_of(absorbance) * depth * vec3(1, squared, squared * squared);
    absorbance_sums += ivec3(absorbance);
    odd_sums += ivec3(odd);
    even_sums += ivec3(odd * depth);
    color_sums += uvec3(coverage.tint * (mean_of(absorbance) * (COLOR_UNIT / UNIT)));
    layer_count++;
}

void main() {
    absorbance_sums = odd_sums = even_sums = i64vec3(0);
    color_sums = uvec3(0);
    layer_count = 0u;
    visit_camera_layers(thread_pixel(), 0u, 1u);
    if (!is_in_picture(thread_pixel()))
        return;
    uint index = index_of_pixel(thread_pixel());
    new_totals.at[index] = vec4(vec3(absorbance_sums) / UNIT, layer_count);
    float per_total = 1.0 / max(mean_of(vec3(absorbance_sums)), 1.0);
    vec3 odd = vec3(odd_sums) * per_total, even = vec3(even_sums) * per_total;
    vec3 color = vec3(color_sums) * (per_total * UNIT / COLOR_UNIT);
    if (layer_count > 0u)
        new_moments.at[index] =
            brume_layer_moments(float[6](odd.x, even.x, odd.y, even.y, odd.z, even.z),
                                uvec2(packHalf2x16(color.rg), packHalf2x16(color.bb)));
}
