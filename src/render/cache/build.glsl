/* What the phases of building the cache share. */
#ifndef BRUME_BUILD_GLSL
#define BRUME_BUILD_GLSL

#include "render/cache/cache.glsl"

uniform build_block {
    brume_cache_voxel_output voxels; /* `hit_capacity` of them for each level */
    uint merged_level;
};

bool is_stored(uint hit) {
    return hit < min(cache_counts.at[0].hit_count, cache.hit_capacity);
}

/* The frame's greatest light and weight become 2^40, so no sum of its hits can pass 2^63. */
vec4 fixed_point_units() {
    vec2 peaks = uintBitsToFloat(
        uvec2(cache_counts.at[0].peak_light_bits, cache_counts.at[0].peak_weight_bits));
    return max(peaks.xxxy, 1e-25) / 1099511627776.0;
}

void add_to_voxel(uint voxel, u64vec4 sums) {
    [[unroll]] for (int i = 0; i < 4; i++) atomicAdd(voxels.at[voxel].sums[i], sums[i]);
}

#endif
