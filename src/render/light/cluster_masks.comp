#version 460
/* A group turns one tile's list into a mask for each use and slice. */
#include "gpu/dispatch.glsl"

#include "render/light/clusters.glsl"

uniform masks_block {
    brume_uint_output new_clusters;
};

void main() {
    uint start = cluster_tile_start(gl_WorkGroupID.xy), count = new_clusters.at[start];
    uint slice = gl_LocalInvocationIndex % BRUME_CLUSTER_SLICES;
    for (uint word = gl_LocalInvocationIndex / BRUME_CLUSTER_SLICES; 32u * word < count;
         word += GROUP_SIZE / BRUME_CLUSTER_SLICES) {
        uvec3 masks = uvec3(0);
        for (uint bit = 0u; bit < min(count - 32u * word, 32u); bit++) {
            uint entry = new_clusters.at[start + 1u + 32u * word + bit];
            if (bitfieldExtract(entry, 19, 5) <= slice && slice <= bitfieldExtract(entry, 24, 5))
                masks |= (uvec3(entry) >> uvec3(29, 30, 31) & 1u) << bit;
        }
        [[unroll]] for (uint use = 0u; use < BRUME_USE_COUNT; use++)
            new_clusters.at[cluster_mask_start(start, use, slice) + word] = masks[use];
    }
}
