#version 460
/* One group solves the coarsest level by successive over-relaxation. */
#define GROUP_SIZE 256
#include "gpu/dispatch.glsl"

#include "render/fluid/poisson.glsl"

uniform bottom_block {
    brume_float_buffer sources;
    brume_float_output values;
};

const uint SWEEPS = 40u;
const float OVER_RELAXATION = 1.5;

shared float solution[BRUME_BOTTOM_CELLS];

float neighbour_value(ivec3 cell) {
    return solution[index_of(level_counts, cell)];
}

void main() {
    uint count = count_of(level_counts);
    for (uint index = gl_LocalInvocationIndex; index < count; index += GROUP_SIZE)
        solution[index] = 0.0;
    for (uint sweep = 0u; sweep < SWEEPS; sweep++) {
        barrier();
        for (uint i = gl_LocalInvocationIndex; i < count_of(half_counts()); i += GROUP_SIZE) {
            ivec3 cell = cell_of_color(i, sweep % 2u);
            uint index = index_of(level_counts, cell);
            if (cell.x < level_counts.x)
                solution[index] =
                    mix(solution[index], balanced_value(cell, sources.at[index]), OVER_RELAXATION);
        }
    }
    barrier();
    for (uint index = gl_LocalInvocationIndex; index < count; index += GROUP_SIZE)
        values.at[index] = solution[index];
}
