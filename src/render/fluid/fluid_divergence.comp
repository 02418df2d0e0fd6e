#version 460
/* The divergence that is left to remove, once the last step's pressure has been applied. */
#include "gpu/dispatch.glsl"

#include "render/fluid/fluid.glsl"
#include "render/fluid/poisson.glsl"

uniform divergence_block {
    brume_float_buffer velocities, earlier_pressures;
    brume_vec4_buffer pushes;
    brume_float_output residuals, pressures;
};

/* Gas that expands in a sealed room would otherwise raise the pressure without end. */
const float KEPT_PRESSURE = 0.99;

float neighbour_value(ivec3 cell) {
    return KEPT_PRESSURE * earlier_pressures.at[index_of(level_counts, cell)];
}

void main() {
    uint index = thread_index();
    if (index >= count_of(fluid.counts))
        return;
    ivec3 cell = cell_of(fluid.counts, index);
    float is_open = float(openings.at[index] != 0u);
    residuals.at[index] =
        is_open * (pushes.at[index].w - flow_in(velocities, cell).w - outflow_of(cell));
    pressures.at[index] = is_open * neighbour_value(cell);
}
