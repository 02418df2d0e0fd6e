#version 460
/* A plane of floats for each scalar channel, and then the velocities, three floats a cell. */
#include "gpu/dispatch.glsl"

#include "render/fluid/shown.glsl"

uniform export_block {
    float speed_scale;
    brume_float_output voxels;
};

const float FAINTEST = 1e-3;

void main() {
    uint index = thread_index(), count = count_of(fluid.counts);
    if (index >= count)
        return;
    ivec3 cell = cell_of(fluid.counts, index);
    vec3 shown = shown_in(cell);
    shown *= step(FAINTEST, shown);
    vec3 velocity = largest(shown) > 0.0 ? speed_scale * flow_in(velocities, cell).xyz : vec3(0);
    [[unroll]] for (uint i = 0u; i < 3u; i++) {
        voxels.at[i * count + index] = shown[i];
        voxels.at[3u * (count + index) + i] = velocity[i];
    }
}
