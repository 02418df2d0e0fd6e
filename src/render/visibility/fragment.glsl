/* Writing to the rasteriser's target. */
#include "render/scene/coverage.glsl"
#include "render/visibility/queues.glsl"

layout(buffer_reference, scalar, buffer_reference_align = 8) buffer visibility_output {
    uint64_t at[];
};

uniform fragment_block {
    visibility_output target;
};

uint64_t pack_fragment(float nearness, uint name) {
    return packUint2x32(uvec2(name, floatBitsToUint(max(nearness, 1e-37))));
}

uint index_in_target(uvec2 pixel) {
    return pixel.y * target_size_px.x + pixel.x;
}

bool is_nearest(uint index, uint64_t fragment) {
    if (WITH(DEPTH_ONLY))
        return unpackUint2x32(fragment).y > brume_uint_output(target).at[index];
    return fragment > target.at[index];
}

void write_fragment(uint index, uint64_t fragment) {
    if (WITH(DEPTH_ONLY))
        atomicMax(brume_uint_output(target).at[index], unpackUint2x32(fragment).y);
    else
        atomicMax(target.at[index], fragment);
}

bool is_solid_at(uint name, uint view, ivec2 pixel) {
    pixel_crossing at =
        cross_named_triangle(name, views.at[view], pixel, frame.texture_footprint_px);
    return is_opaque(coverage_at(at.triangle, at.crossing.point));
}
