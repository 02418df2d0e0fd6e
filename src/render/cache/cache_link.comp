#version 460
/* Finds each hit's voxel on every level. The thread that opens a voxel zeroes it and links it to
 * the next coarser one, so a thread that finds one open is done. */
#include "gpu/dispatch.glsl"

#include "render/cache/build.glsl"

/* BRUME_NONE if the table is too crowded there. */
uint claim_slot(uvec2 address, out bool is_new) {
    is_new = false;
    for (uint probe = 0u; probe < MOST_CACHE_PROBES; probe++) {
        uint slot = (address.x + probe) & cache.slot_mask;
        uint before = atomicCompSwap(cache_slots.at[slot].x, 0u, address.y);
        is_new = before == 0u;
        if (is_new || before == address.y)
            return slot;
    }
    return BRUME_NONE;
}

uint open_voxel(uint level, uint slot) {
    uvec4 opening = subgroupBallot(true);
    uint first = 0u;
    if (subgroupElect())
        first = atomicAdd(cache_counts.at[0].voxel_counts[level], subgroupBallotBitCount(opening));
    uint voxel = level * cache.hit_capacity + subgroupBroadcastFirst(first) +
                 subgroupBallotExclusiveBitCount(opening);
    voxels.at[voxel] = brume_cache_voxel(uint64_t[4](0ul, 0ul, 0ul, 0ul), slot, BRUME_NONE);
    cache_slots.at[slot].y = voxel;
    return voxel;
}

void main() {
    bool is_open = is_stored(thread_index());
    brume_cache_hit hit = cache_hits.at[is_open ? thread_index() : 0u];
    uint child = BRUME_NONE;
    /* The whole subgroup stays in the loop, so that its threads are on one level when they vote. */
    for (uint level = 0u; level < cache.level_count && subgroupAny(is_open); level++) {
        if (!is_open)
            continue;
        uint slot = claim_slot(cache_address(hit.cell, level, hit.tag), is_open);
        if (child != BRUME_NONE)
            voxels.at[child].parent_slot = slot;
        if (is_open)
            child = open_voxel(level, slot);
    }
}
