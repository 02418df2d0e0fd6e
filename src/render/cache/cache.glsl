/* A radiance cache that is built from nothing in every frame, after Greenberg, "Speeding up Path
 * Tracing via ORCA", 2026. Store hits, let the host build it, and then look them up. */
#ifndef BRUME_CACHE_GLSL
#define BRUME_CACHE_GLSL

#include "render/cache/cache_layout.h"

#include "render/shared/rgbe.glsl"

uniform cache_block {
    brume_float_buffer cache_finest_m;
    brume_cache_counts_output cache_counts;
    brume_cache_hit_output cache_hits;
    /* x is a checksum, or 0 if the slot is free. y is the voxel's index until it becomes its
     * colour. */
    brume_uvec2_output cache_slots;
    brume_cache_shape cache;
};

/* In a half-full table, runs of 16 taken slots are common enough to lose hits. */
const uint MOST_CACHE_PROBES = 64u;
const uint DETAILED_LADDER_BITS = 11u;

/* Hits are shared only within one tag: one of 16 directions, optionally one order of length, and
 * the caller's `kind` and `detail`, each from 0 to 255. Coarse levels ignore the detail. */
uint cache_tag(vec3 direction, float length_m, uint kind, uint detail) {
    /* The bins lie elsewhere in each frame, so that their edges average out. */
    direction *= basis_around(unpack_direction(hash(cache.seed)));
    uvec2 bin = uvec2(clamp(2.0 + 2.0 * octahedron_from(direction), 0.0, 3.0));
    uint order = cache.keys_length != 0u ? floatBitsToUint(length_m) >> 24 : 0u;
    return bin.x | bin.y << 2 | order << 4 | kind << 12 | detail << 20;
}

/* Positions are relative to the camera. */
ivec3 cache_cell(vec3 position) {
    ivec3 shift =
        ivec3(uvec3(hash(cache.seed), hash(cache.seed + 1u), hash(cache.seed + 2u)) >> 14);
    return ivec3(floor(clamp(position / cache_finest_m.at[0], -1e9, 1e9))) + shift;
}

/* A voxel's first slot, and its checksum. */
uvec2 cache_address(ivec3 finest_cell, uint level, uint tag) {
    uvec3 cell = uvec3(finest_cell >> (level * cache.growth_bits));
    tag &= level * cache.growth_bits < DETAILED_LADDER_BITS ? ~0u : (1u << 20) - 1u;
    tag = tag * BRUME_CACHE_MAX_LEVELS + level;
    uvec2 sums = cell.x * uvec2(0x8da6b343u, 0x2545f491u) +
                 cell.y * uvec2(0xd8163841u, 0x9e3779b1u) +
                 cell.z * uvec2(0xcb1ab31fu, 0x68e31da5u) + tag * uvec2(0x165667b1u, 0xc2b2ae3du);
    return uvec2(hash(sums.x) & cache.slot_mask, max(hash(sums.y), 1u));
}

/* `weight` is one over the chance that this path was traced. */
void cache_store(vec3 position, uint tag, vec3 radiance, float weight) {
    radiance = mix(vec3(0), min(radiance, 1e25), greaterThan(radiance, vec3(0)));
    uvec4 storing = subgroupBallot(true);
    vec2 peaks = subgroupMax(vec2(weight * largest(radiance), weight));
    uint index = 0u;
    if (subgroupElect()) {
        index = atomicAdd(cache_counts.at[0].hit_count, subgroupBallotBitCount(storing));
        atomicMax(cache_counts.at[0].peak_light_bits, floatBitsToUint(peaks.x));
        atomicMax(cache_counts.at[0].peak_weight_bits, floatBitsToUint(peaks.y));
    }
    index = subgroupBroadcastFirst(index) + subgroupBallotExclusiveBitCount(storing);
    if (index < cache.hit_capacity)
        cache_hits.at[index] = brume_cache_hit(cache_cell(position), tag, radiance, weight);
}

bool cache_read(uvec2 address, out uint contents) {
    for (uint probe = 0u; probe < MOST_CACHE_PROBES; probe++) {
        uvec2 slot = cache_slots.at[(address.x + probe) & cache.slot_mask];
        contents = slot.y;
        if (slot.x == address.y || slot.x == 0u)
            return slot.x != 0u;
    }
    return false;
}

/* Returns the level that answered, or BRUME_NONE. It starts with voxels of about `footprint_m`.
 * `random_bits` must differ from ray to ray. */
uint cache_look_up(vec3 position, uint tag, float footprint_m, uint random_bits,
                   out vec3 radiance) {
    float finest_m = cache_finest_m.at[0];
    float first = log2(max(footprint_m / finest_m, 1.0)) / float(cache.growth_bits) +
                  unit_from_bits(random_bits);
    radiance = vec3(0);
    for (uint level = min(uint(first), cache.level_count - 1u); level < cache.level_count;
         level++) {
        random_bits = hash(random_bits);
        vec3 dither = (unpackUnorm4x8(random_bits).xyz - 0.5) * cache.dither_voxels * finest_m *
                      float(1u << (level * cache.growth_bits));
        uint color;
        if (cache_read(cache_address(cache_cell(position + dither), level, tag), color)) {
            radiance = unpack_rgbe(color);
            return level;
        }
    }
    return BRUME_NONE;
}

#endif
