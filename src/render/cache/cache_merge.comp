#version 460
/* One level's sums are whole: adds them to the next coarser level, and packs their mean. */
#include "gpu/dispatch.glsl"

#include "render/cache/build.glsl"

void main() {
    if (thread_index() >= cache_counts.at[0].voxel_counts[merged_level])
        return;
    brume_cache_voxel voxel = voxels.at[merged_level * cache.hit_capacity + thread_index()];
    u64vec4 sums = u64vec4(voxel.sums[0], voxel.sums[1], voxel.sums[2], voxel.sums[3]);
    uint parent =
        voxel.parent_slot != BRUME_NONE ? cache_slots.at[voxel.parent_slot].y : BRUME_NONE;
    /* Were two voxels to share a checksum, the slot could hold anything. */
    if (parent != BRUME_NONE && parent / cache.hit_capacity == merged_level + 1u)
        add_to_voxel(parent, sums);
    vec4 total = vec4(sums) * fixed_point_units();
    cache_slots.at[voxel.slot].y = pack_rgbe(total.rgb / max(total.a, 1e-30));
}
