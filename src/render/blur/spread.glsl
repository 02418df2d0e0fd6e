/* A point spreads over a disc or a line, which is given by the vector from its middle to its end.
 */
#include "render/blur/blur_layout.h"
#include "render/shared/frame.glsl"

uniform blur_block {
    brume_blur_settings blur;
};

const bool IS_DISC = VARIANT == BRUME_BLUR_OF_LENS;

uint index_of_tile(ivec2 tile) {
    uvec2 inside = uvec2(clamp(tile, ivec2(0), ivec2(blur.tile_counts) - 1));
    return inside.y * blur.tile_counts.x + inside.x;
}

/* The length is in the high bits, so that the greatest word is the longest spread. */
uint pack_spread(vec2 spread_px) {
    return packUnorm2x16(vec2(angle_of(spread_px.y, spread_px.x + 1e-9) / (2.0 * PI) + 0.5,
                              length(spread_px) / float(blur.tile_px)));
}

vec2 unpack_spread(uint word) {
    vec2 polar = unpackUnorm2x16(word);
    float angle = (polar.x - 0.5) * 2.0 * PI;
    return polar.y * float(blur.tile_px) * vec2(cos(angle), sin(angle));
}
