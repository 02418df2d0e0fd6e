#version 460
/* A coarse side is as open as the mean of the fine ones that it is made of. */
#include "gpu/dispatch.glsl"

#include "render/fluid/lattice.glsl"

uniform coarsen_block {
    ivec3 level_counts;
    brume_uint_buffer level_openings;
    brume_uint_output coarse_openings;
};

void main() {
    ivec3 coarse_counts = (level_counts + 1) / 2;
    if (thread_index() >= count_of(coarse_counts))
        return;
    ivec3 coarse = cell_of(coarse_counts, thread_index());
    uint sums[6] = uint[](0u, 0u, 0u, 0u, 0u, 0u);
    for (int corner = 0; corner < 8; corner++) {
        ivec3 cell = 2 * coarse + corner_of(corner);
        uint word =
            is_within(level_counts, cell) ? level_openings.at[index_of(level_counts, cell)] : 0u;
        [[unroll]] for (int side = 0; side < 6; side++) {
            ivec3 other = cell + across_side(side);
            if (!is_within(level_counts, other) || other / 2 != coarse)
                sums[side] += opening_of(word, side);
        }
    }
    uint word = 0u;
    [[unroll]] for (int side = 0; side < 6; side++) word |= ((sums[side] + 3u) / 4u) << (5 * side);
    coarse_openings.at[thread_index()] = word;
}
