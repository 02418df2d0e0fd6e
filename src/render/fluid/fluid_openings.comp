#version 460
/* Which sides of each cell the gas may cross. */
#include "gpu/dispatch.glsl"

#include "render/fluid/fluid.glsl"

uniform openings_block {
    brume_uint_output new_openings;
};

void main() {
    if (thread_index() >= count_of(fluid.counts))
        return;
    ivec3 cell = cell_of(fluid.counts, thread_index());
    uint word = 0u;
    [[unroll]] for (int side = 0; side < 6; side++) {
        ivec3 other = cell + across_side(side);
        bool is_open = is_within(fluid.counts, other) ? !is_wall(other)
                                                      : ((fluid.closed_sides >> side) & 1u) == 0u;
        word |= is_open ? WIDE_OPEN << (5 * side) : 0u;
    }
    new_openings.at[thread_index()] = is_wall(cell) ? 0u : word;
}
