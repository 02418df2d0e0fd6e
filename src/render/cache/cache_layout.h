/* For C and GLSL. */
#ifndef BRUME_CACHE_LAYOUT_H
#define BRUME_CACHE_LAYOUT_H

#include "base/shared_types.h"

#define BRUME_CACHE_MAX_LEVELS 16u
#define BRUME_CACHE_MAX_HITS (1u << 23)

BRUME_STRUCT(brume_cache_shape) {
    brume_uint hit_capacity, slot_mask;
    brume_uint level_count, growth_bits; /* each level's edge is 2^growth_bits times the last's */
    brume_uint seed;                     /* moves the voxels' faces */
    brume_uint keys_length;
    float dither_voxels;
};

BRUME_STRUCT(brume_cache_counts) {
    brume_uint hit_count;
    brume_uint peak_light_bits, peak_weight_bits; /* floats, which positive integers order alike */
    brume_uint voxel_counts[BRUME_CACHE_MAX_LEVELS];
};
BRUME_BUFFER(brume_cache_counts, brume_cache_counts, 4);

BRUME_STRUCT(brume_cache_hit) {
    brume_ivec3 cell; /* of the finest level */
    brume_uint tag;
    brume_vec3 radiance;
    float weight;
};
BRUME_BUFFER(brume_cache_hit, brume_cache_hit, 16);

/* While the cache is built. Each level has a compact list of these. */
BRUME_STRUCT(brume_cache_voxel) {
    uint64_t sums[4]; /* of weighted radiance, and of weight */
    brume_uint slot, parent_slot;
};
BRUME_BUFFER(brume_cache_voxel, brume_cache_voxel, 8);

#endif
