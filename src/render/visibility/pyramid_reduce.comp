#version 460
/* Builds four levels of the depth pyramid from the one below them. */
#include "gpu/dispatch.glsl"

#include "render/visibility/pyramid.glsl"

uniform reduce_block {
    brume_uvec2_buffer visibility;
    brume_float_output cells;
    int first_level;
};

shared float least[BRUME_GROUP_SIDE][BRUME_GROUP_SIDE];

float read_below(ivec2 cell) {
    cell = min(cell, pyramid_size(first_level - 1) - 1);
    if (first_level == 0)
        return uintBitsToFloat(visibility.at[index_of_pixel(cell)].y);
    return cells.at[pyramid_index(first_level - 1, cell)];
}

void main() {
    ivec2 cell = thread_pixel(), place = ivec2(pixel_in_group());
    float value = min(min(read_below(2 * cell), read_below(2 * cell + ivec2(1, 0))),
                      min(read_below(2 * cell + ivec2(0, 1)), read_below(2 * cell + 1)));
    [[unroll]] for (int above = 0; above < BRUME_PYRAMID_LEVELS_A_PASS; above++) {
        int level = first_level + above, reach = (1 << above) / 2;
        if (((place.x | place.y) & ((1 << above) - 1)) == 0) {
            if (above > 0)
                value = min(
                    min(value, least[place.y][place.x + reach]),
                    min(least[place.y + reach][place.x], least[place.y + reach][place.x + reach]));
            least[place.y][place.x] = value;
            if (all(lessThan(cell >> above, pyramid_size(level))))
                cells.at[pyramid_index(level, cell >> above)] = value;
        }
        barrier();
    }
}
