#version 460
/* Sums each column's light and weight from the camera to the far end of each cell. */
#include "gpu/dispatch.glsl"

#include "render/fog/fog.glsl"

uniform integrate_block {
    brume_vec4_buffer cell_light;
    brume_float_buffer weights;
    brume_vec4_output sums;
};

/* Loading several slices before storing any hides the memory's latency. */
const uint SLICES_A_STEP = 8u;

void main() {
    uint column_count = froxels.counts.x * froxels.counts.y, end = column_count * froxels.counts.z;
    vec4 total = vec4(0);
    for (uint first = thread_index(); thread_index() < column_count && first < end;
         first += SLICES_A_STEP * column_count) {
        vec4 cells[SLICES_A_STEP];
        [[unroll]] for (uint i = 0u; i < SLICES_A_STEP; i++) {
            uint index = min(first + i * column_count, end - 1u);
            cells[i] = cell_light.at[index] * max(weights.at[index], 0.0);
        }
        [[unroll]] for (uint i = 0u; i < SLICES_A_STEP; i++) {
            total += cells[i];
            if (first + i * column_count < end)
                sums.at[first + i * column_count] = total;
        }
    }
}
