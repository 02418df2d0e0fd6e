#version 460
/* Draws the narrow discs as lens_gather.comp does the wide ones, and puts them between its backdrop
 * and its veil. */
#include "gpu/dispatch.glsl"

#include "render/blur/lens.glsl"

uniform blend_block {
    brume_uint_buffer narrow_tiles;
};
uniform sampler2D color, radii, veils, covers, backdrops;
uniform writeonly image2D blurred;

layer nearer = EMPTY_LAYER, own = EMPTY_LAYER, backdrop = EMPTY_LAYER;

int reach_in_pixels(ivec2 pixel) {
    int most_px = int(ceil(WIDE_CELLS * float(lens.cell_px)));
    uint widest = 0u;
    [[unroll]] for (int i = 0; i < 4; i++) {
        ivec2 corner = pixel + most_px * (2 * ivec2(i & 1, i >> 1) - 1);
        ivec2 tile = max(corner, 0) / int(lens.cell_px * BRUME_LENS_TILE_CELLS);
        widest = max(widest, narrow_tiles.at[index_of_tile(tile, lens.tile_counts)]);
    }
    return int(ceil(max(uintBitsToFloat(widest) - SHARP, 0.0)));
}

void gather_narrow(ivec2 pixel, float own_px) {
    int reach = reach_in_pixels(pixel);
    for (int y = -reach; y <= reach; y++)
        for (int x = -reach; x <= reach; x++) {
            ivec2 other = inside_picture(pixel + ivec2(x, y));
            vec4 shown = texelFetch(color, other, 0);
            float radius_px = texelFetch(radii, other, 0).r, away = length(vec2(x, y));
            float before = nearer_share(radius_px, own_px), narrow = 1.0 - wide_share(radius_px);
            add_to(nearer, shown, before * narrow * disc_weight(max(abs(radius_px), SHARP), away));
            add_to(own, shown, (1.0 - before) * disc_weight(max(abs(own_px), SHARP), away));
        }
}

/* Bilinear, but the backdrop leaves out cells that lie wholly before the pixel. */
void enlarge_wide(ivec2 pixel, float own_px) {
    vec2 place = (vec2(pixel) + 0.5) / float(lens.cell_px) - 0.5;
    [[unroll]] for (int i = 0; i < 4; i++) {
        vec2 corner = floor(place) + vec2(i & 1, i >> 1), weights = 1.0 - abs(place - corner);
        ivec2 cell = clamp(ivec2(corner), ivec2(0), ivec2(lens.cell_counts) - 1);
        vec2 cover = texelFetch(covers, cell, 0).xy;
        float weight = weights.x * weights.y;
        nearer.sum += weight * texelFetch(veils, cell, 0);
        nearer.weight += weight * cover.x;
        add_to(backdrop, texelFetch(backdrops, cell, 0),
               weight * max(1.0 - nearer_share(cover.y, own_px), 1e-6));
    }
}

void main() {
    ivec2 pixel = thread_pixel();
    if (!is_in_picture(pixel))
        return;
    float own_px = texelFetch(radii, pixel, 0).r, wide = wide_share(own_px);
    gather_narrow(pixel, own_px);
    enlarge_wide(pixel, own_px);
    vec4 under = (1.0 - wide) * mean_color(own) + wide * mean_color(backdrop);
    imageStore(blurred, pixel, lay_over(nearer, under));
}
