/* The pixels' first indirect rays. */
#ifndef BRUME_FIRST_RAY_GLSL
#define BRUME_FIRST_RAY_GLSL

#include "render/indirect/indirect_layout.h"
#include "render/path/path_layout.h"
#include "render/surface/surface.glsl"

uniform indirect_block {
    brume_first_ray_output first_rays;
    brume_uint_output traced_pixels, traced_count;
    brume_indirect_settings indirect;
};

float spread_of(brume_first_ray ray) {
    return unpackHalf2x16(ray.spread_and_chance).x;
}

uint seed_of_pixel(ivec2 pixel) {
    return uint(pixel.x | pixel.y << 16);
}

/* False past the end of their list. */
bool find_traced_pixel(out ivec2 pixel) {
    if (thread_index() >= traced_count.at[0])
        return false;
    uint seed = traced_pixels.at[thread_index()];
    pixel = ivec2(seed & 0xffffu, seed >> 16);
    return true;
}

#endif
