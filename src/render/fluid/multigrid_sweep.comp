#version 460
/* Gauss and Seidel's sweep over the cells of one colour. */
#include "gpu/dispatch.glsl"

#include "render/fluid/poisson.glsl"

uniform sweep_block {
    uint color;
    brume_float_buffer sources, coarse_values;
    brume_float_output values;
};

/* The coarse correction is never stored: the next sweep replaces all that it would be added to. */
float neighbour_value(ivec3 cell) {
    if (VARIANT == BRUME_SWEEP_FROM_ZERO)
        return 0.0;
    float value = values.at[index_of(level_counts, cell)];
    if (VARIANT == BRUME_SWEEP_WITH_COARSE)
        value += coarse_values.at[index_of((level_counts + 1) / 2, cell / 2)];
    return value;
}

void main() {
    ivec3 cell = cell_of_color(thread_index(), color);
    if (!is_within(level_counts, cell))
        return;
    uint index = index_of(level_counts, cell);
    values.at[index] = balanced_value(cell, sources.at[index]);
}
