#version 460
/* Adds each hit to its finest voxel. */
#include "gpu/dispatch.glsl"

#include "render/cache/build.glsl"

void main() {
    if (!is_stored(thread_index()))
        return;
    brume_cache_hit hit = cache_hits.at[thread_index()];
    uint voxel;
    if (cache_read(cache_address(hit.cell, 0u, hit.tag), voxel))
        add_to_voxel(voxel, u64vec4(hit.weight * vec4(hit.radiance, 1) / fixed_point_units()));
}
