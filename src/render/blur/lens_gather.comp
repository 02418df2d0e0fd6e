#version 460
/* Draws the wide discs. Those before the plane of focus make a veil, which lies over everything.
 * The others make the backdrop: what nearer things spread over a cell, and under that the mean over
 * its own disc of all that is not nearer. That mean also stands for what the veil hides. */
#include "gpu/dispatch.glsl"

#include "render/blur/lens.glsl"

uniform gather_block {
    brume_uint_buffer wide_tiles;
};
uniform sampler2D fronts, backs, shapes;
uniform writeonly image2D veils, backdrops;
uniform writeonly image2D covers; /* the veil's opacity, and the backdrop's radius */

layer veil = EMPTY_LAYER, nearer = EMPTY_LAYER, own = EMPTY_LAYER;
float own_px;

/* Less the blur that comes of the soft rim, and of shrinking the picture and enlarging it again. */
float radius_in_cells(float radius_px) {
    float cells = radius_px / float(lens.cell_px);
    return sqrt(max(cells * cells - 1.5, SHARP * SHARP));
}

int reach_in_cells(ivec2 cell) {
    const int side = 2 * BRUME_LENS_REACH_TILES + 1;
    float reach = 0.0;
    for (int i = 0; i < side * side; i++) {
        ivec2 offset = ivec2(i % side, i / side) - BRUME_LENS_REACH_TILES;
        uint tile = index_of_tile(cell / BRUME_LENS_TILE_CELLS + offset, lens.tile_counts);
        float radius = radius_in_cells(uintBitsToFloat(wide_tiles.at[tile]));
        float gap = length(vec2(max(abs(offset) - 1, 0) * BRUME_LENS_TILE_CELLS));
        reach = radius > gap ? max(reach, radius) : reach;
    }
    return int(ceil(reach - SHARP));
}

void take(vec4 color, float radius_px, float share, float away) {
    float wide = wide_share(radius_px);
    float spread = share * wide * disc_weight(radius_in_cells(radius_px), away);
    float veiling = float(radius_px < 0.0), before = nearer_share(radius_px, own_px);
    add_to(veil, color, veiling * spread);
    add_to(nearer, color, (1.0 - veiling) * before * spread);
    /* Where nothing else shows, the veil is its own backdrop. */
    float shown = (1.0 - before) * max(1.0 - veiling * wide, 1e-3);
    add_to(own, color, share * shown * disc_weight(radius_in_cells(own_px), away));
}

void main() {
    ivec2 cell = thread_pixel();
    if (any(greaterThanEqual(uvec2(cell), lens.cell_counts)))
        return;
    own_px = texelFetch(shapes, cell, 0).y;
    int reach = reach_in_cells(cell);
    for (int y = -reach; y <= reach; y++) {
        int half_row = int(sqrt(float((reach + 1) * (reach + 1) - y * y - 1)));
        for (int x = -half_row; x <= half_row; x++) {
            ivec2 other = clamp(cell + ivec2(x, y), ivec2(0), ivec2(lens.cell_counts) - 1);
            vec3 shape = texelFetch(shapes, other, 0).xyz;
            float away = length(vec2(x, y));
            take(texelFetch(backs, other, 0), shape.y, 1.0 - shape.z, away);
            if (shape.z > 0.0)
                take(texelFetch(fronts, other, 0), shape.x, shape.z, away);
        }
    }
    imageStore(veils, cell, veil.sum / max(veil.weight, 1.0));
    imageStore(covers, cell, vec4(saturate(veil.weight), own_px, 0, 0));
    imageStore(backdrops, cell, lay_over(nearer, mean_color(own)));
}
