#version 460
/* Splits each cell's pixels by depth into a front and a back, so that colour does not cross an
 * outline. A group makes one tile. */
#include "gpu/dispatch.glsl"

#include "render/blur/lens.glsl"

uniform shrink_block {
    brume_uint_output wide_tiles, narrow_tiles; /* the bits of the greatest radius of each kind */
};
uniform sampler2D color, radii;
uniform writeonly image2D fronts, backs;
uniform writeonly image2D shapes; /* the two radii, and the front's share of the cell */

ivec2 pixel_of(ivec2 cell, uint index) {
    return inside_picture(cell * int(lens.cell_px) +
                          ivec2(index % lens.cell_px, index / lens.cell_px));
}

void split(ivec2 cell, float middle_px) {
    layer front = EMPTY_LAYER, back = EMPTY_LAYER;
    vec2 sums_px = vec2(0);
    for (uint i = 0u; i < lens.cell_px * lens.cell_px; i++) {
        float radius_px = texelFetch(radii, pixel_of(cell, i), 0).r;
        vec4 shown = texelFetch(color, pixel_of(cell, i), 0);
        vec2 sides = vec2(radius_px < middle_px, radius_px >= middle_px);
        add_to(front, shown, sides.x);
        add_to(back, shown, sides.y);
        sums_px += sides * radius_px;
    }
    imageStore(fronts, cell, mean_color(front));
    imageStore(backs, cell, mean_color(back));
    imageStore(shapes, cell,
               vec4(sums_px / max(vec2(front.weight, back.weight), 1.0),
                    front.weight / (front.weight + back.weight), 0));
}

void main() {
    ivec2 cell = thread_pixel();
    float least_px = FAR_AWAY, most_px = -FAR_AWAY, narrow_px = 0.0;
    for (uint i = 0u; i < lens.cell_px * lens.cell_px; i++) {
        float radius_px = texelFetch(radii, pixel_of(cell, i), 0).r;
        least_px = min(least_px, radius_px);
        most_px = max(most_px, radius_px);
        narrow_px = max(narrow_px, wide_share(radius_px) < 1.0 ? abs(radius_px) : 0.0);
    }
    /* A cell of one surface is all back, which is half the work to spread. */
    if (all(lessThan(uvec2(cell), lens.cell_counts)))
        split(cell, nearer_share(least_px, most_px) > 0.0 ? 0.5 * (least_px + most_px) : least_px);
    vec2 widest_px = subgroupMax(vec2(max(abs(least_px), abs(most_px)), narrow_px));
    if (subgroupElect()) {
        uint tile = index_of_tile(cell / BRUME_LENS_TILE_CELLS, lens.tile_counts);
        atomicMax(wide_tiles.at[tile], floatBitsToUint(widest_px.x));
        atomicMax(narrow_tiles.at[tile], floatBitsToUint(widest_px.y));
    }
}
