#version 460
/* What a level leaves unsolved is the source of the next coarser one. */
#include "gpu/dispatch.glsl"

#include "render/fluid/poisson.glsl"

uniform restrict_block {
    brume_float_buffer sources, values;
    brume_float_output coarse_sources;
};

float neighbour_value(ivec3 cell) {
    return values.at[index_of(level_counts, cell)];
}

void main() {
    ivec3 coarse_counts = (level_counts + 1) / 2;
    if (thread_index() >= count_of(coarse_counts))
        return;
    ivec3 first = 2 * cell_of(coarse_counts, thread_index());
    float sum = 0.0;
    /* Colour 1 was swept last, so only the four cells of colour 0 are out of balance. */
    [[unroll]] for (int row = 0; row < 4; row++) {
        ivec3 cell = first + ivec3((row ^ (row >> 1)) & 1, row & 1, row >> 1);
        if (is_within(level_counts, cell))
            sum += sources.at[index_of(level_counts, cell)] - outflow_of(cell);
    }
    /* The mean of eight, times the square of the cells' ratio in size. */
    coarse_sources.at[thread_index()] = 0.5 * sum;
}
