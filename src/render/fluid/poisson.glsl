/* One level of the pressure's equation: in each cell, the flow out through its openings, which is
 * the fall in pressure across each, is to equal a source.
 *
 * Whoever includes this defines `neighbour_value`. */
#include "render/fluid/lattice.glsl"

uniform level_block {
    ivec3 level_counts;
    brume_uint_buffer level_openings;
};

float neighbour_value(ivec3 cell);

/* The sum of the neighbours' values, each by its opening, and the sum of the openings. Outside the
 * box the pressure is 0, and that holds at the side, half a cell away. */
vec2 gather(ivec3 cell) {
    uint word = level_openings.at[index_of(level_counts, cell)];
    vec2 sums = vec2(0);
    [[unroll]] for (int side = 0; side < 6; side++) {
        ivec3 other = cell + across_side(side);
        bool is_inside = uint(other[side / 2]) < uint(level_counts[side / 2]);
        float value = neighbour_value(is_inside ? other : cell);
        sums += float(opening_of(word, side)) * (is_inside ? vec2(value, 1) : vec2(0, 2));
    }
    return sums / float(WIDE_OPEN);
}

float outflow_of(ivec3 cell) {
    vec2 sums = gather(cell);
    return sums.y * neighbour_value(cell) - sums.x;
}

/* The value at which a cell's own equation holds. */
float balanced_value(ivec3 cell, float source) {
    vec2 sums = gather(cell);
    return sums.y > 0.0 ? (source + sums.x) / sums.y : 0.0;
}

/* Cells have two colours, as on a chessboard, so that those of one can change together. */
ivec3 half_counts() {
    return ivec3((level_counts.x + 1) / 2, level_counts.yz);
}

ivec3 cell_of_color(uint index, uint color) {
    ivec3 cell = cell_of(half_counts(), index);
    cell.x = 2 * cell.x + ((cell.y + cell.z + int(color)) & 1);
    return cell;
}
