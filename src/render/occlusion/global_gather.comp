#version 460
/* Lists, for each clipmap, the occluders near its stale pages. */
#include "gpu/dispatch.glsl"

#include "render/occlusion/fields.glsl"
#include "render/occlusion/global.glsl"
#include "render/shared/frame.glsl"

uniform gather_block {
    brume_region stale_regions[BRUME_CLIPMAPS];
    brume_uint_output lists;
};

void main() {
    uint index = thread_index();
    if (index >= occluder_count)
        return;
    brume_region bounds = bounds_of(index, frame.camera.position);
    for (int clipmap = 0; clipmap < int(BRUME_CLIPMAPS); clipmap++) {
        /* What is smaller than a voxel would occlude as if it filled one. */
        float voxel_m = voxel_m_of(clipmap);
        if (largest(bounds.half_size_m) < 0.5 * voxel_m ||
            gap_between(bounds, stale_regions[clipmap]) > BRUME_BAND_VOXELS * voxel_m)
            continue;
        uint first = uint(clipmap) * (occluder_count + 1u);
        lists.at[first + 1u + atomicAdd(lists.at[first], 1u)] = index;
    }
}
