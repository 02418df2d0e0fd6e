#version 460
/* Writes each piece into the bins of its tiles. */
#include "gpu/dispatch.glsl"

#include "render/visibility/queues.glsl"

uniform scatter_block {
    brume_uvec4_buffer binned;
    brume_uvec2_buffer tiles;
    brume_uint_output bins;
};

void main() {
    if (thread_index() >= queue_length(BRUME_QUEUE_BINNED))
        return;
    uvec4 entry = binned.at[thread_index()];
    bins.at[tiles.at[entry.y].x + entry.z] = entry.x;
}
