#version 460
/* Each pixel's streak, and the longest in each tile. */
#include "gpu/dispatch.glsl"

#include "render/blur/seen.glsl"
#include "render/blur/streak.glsl"

uniform measure_block {
    brume_uint_output tiles;
};
uniform sampler2D radii;
/* In z, the logarithm of the depth. In w, how far the lens has dissolved its outline, up to 1. */
uniform writeonly image2D streaks;

const float DISSOLVED_PX = 3.0;

vec4 measure(ivec2 pixel) {
    pixel_media smoke = load_media(pixel);
    /* In an antialiased picture, some of a thing's colour lies just outside it. */
    ivec2 surface = streak.is_antialiased != 0u ? nearest_around(pixel) : pixel;
    float share = smoke_share(smoke);
    vec2 motion_px = texelFetch(surface_motion, surface, 0).xy;
    if (share > 0.0)
        motion_px = mix(motion_px, camera_motion(pixel, smoke.depth_m), share);
    vec2 half_px = 0.5 * streak.shutter_frames * motion_px;
    float radius_px = streak.has_radii != 0u ? texelFetch(radii, surface, 0).x : 0.0;
    return vec4(half_px * min(float(streak.tile_px) / (length(half_px) + 1e-9), 1.0),
                log2(max(share > 0.5 ? smoke.depth_m : load_surface_depth(surface), 1e-20)),
                saturate(abs(radius_px) / DISSOLVED_PX));
}

void main() {
    ivec2 pixel = thread_pixel();
    vec4 found = is_in_picture(pixel) ? measure(pixel) : vec4(0);
    if (is_in_picture(pixel))
        imageStore(streaks, pixel, found);
    uint longest = subgroupMax(pack_streak(found.xy));
    if (subgroupElect())
        atomicMax(tiles.at[index_of_tile(pixel / int(streak.tile_px), streak.tile_counts)],
                  longest);
}
