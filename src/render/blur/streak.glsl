/* A moving point spreads over a line, which is given by the vector from its middle to an end. */
#include "render/blur/blur_layout.h"
#include "render/blur/gather.glsl"

uniform streak_block {
    brume_streak_settings streak;
};

/* The length is in the high bits, so that the greatest word is the longest streak. */
uint pack_streak(vec2 half_px) {
    return packUnorm2x16(vec2(angle_of(half_px.y, half_px.x) / (2.0 * PI) + 0.5,
                              length(half_px) / float(streak.tile_px)));
}

vec2 unpack_streak(uint word) {
    vec2 polar = unpackUnorm2x16(word);
    float angle = (polar.x - 0.5) * 2.0 * PI;
    return polar.y * float(streak.tile_px) * vec2(cos(angle), sin(angle));
}
