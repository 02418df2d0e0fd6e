#version 460
/* How far each pixel spreads, and the longest spread in each tile. */
#include "gpu/dispatch.glsl"

#include "render/blur/spread.glsl"
#include "render/surface/surface.glsl"
#include "render/volume/media.glsl"

uniform measure_block {
    brume_uint_output tiles;
};
uniform writeonly image2D spreads; /* and in z, the logarithm of the depth */

vec3 measure(ivec2 pixel) {
    pixel_media smoke = load_media(pixel);
    bool is_smoke = smoke.transmittance < 0.5;
    float depth_m = is_smoke ? smoke.depth_m : load_surface_depth(pixel);
    vec2 spread_px = vec2(blur.far_radius_px * abs(1.0 - blur.focus_m / depth_m), 0);
    if (!IS_DISC)
        spread_px =
            0.5 * blur.shutter_frames *
            (is_smoke ? camera_motion(pixel, depth_m) : texelFetch(surface_motion, pixel, 0).xy);
    spread_px *= min(float(blur.tile_px) / (length(spread_px) + 1e-9), 1.0);
    return vec3(spread_px, log2(depth_m));
}

void main() {
    ivec2 pixel = thread_pixel();
    vec3 spread = is_in_picture(pixel) ? measure(pixel) : vec3(0);
    if (is_in_picture(pixel))
        imageStore(spreads, pixel, vec4(spread, 0));
    uint longest = subgroupMax(pack_spread(spread.xy));
    if (subgroupElect())
        atomicMax(tiles.at[index_of_tile(pixel / int(blur.tile_px))], longest);
}
