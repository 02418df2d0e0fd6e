#version 460
/* The thin lens's circle of confusion for each pixel. */
#include "gpu/dispatch.glsl"

#include "render/blur/lens.glsl"
#include "render/blur/seen.glsl"

uniform measure_block {
    uint has_previous;
};
uniform sampler2D previous;
uniform writeonly image2D radii; /* and in y, that of the nearest surface lately seen */

/* In a frame. More than half must be left after one round of the jitter. */
const float RELEASED_SHARE = 0.03;

float radius_at(float depth_m) {
    float most_px = float(lens.cell_px * BRUME_LENS_TILE_CELLS * BRUME_LENS_REACH_TILES);
    return clamp(lens.far_radius_px * (1.0 - lens.focus_m / max(depth_m, 1e-20)), -most_px,
                 most_px);
}

/* Antialiasing keeps a thing's colour in the pixels that its outline has lately touched. They keep
 * its radius too, or they would flicker between sharp and blurred. */
float surface_radius(ivec2 pixel, out float held_px) {
    float own_px = radius_at(load_surface_depth(pixel));
    held_px = own_px;
    if (has_previous == 0u)
        return own_px;
    ivec2 nearest = nearest_around(pixel);
    ivec2 before = inside_picture(pixel + ivec2(round(texelFetch(surface_motion, nearest, 0).xy)));
    float nearest_px = radius_at(load_surface_depth(nearest));
    held_px = min(mix(texelFetch(previous, before, 0).y, own_px, RELEASED_SHARE), own_px);
    return held_px < 0.5 * (nearest_px + own_px) ? nearest_px : own_px;
}

void main() {
    ivec2 pixel = thread_pixel();
    if (!is_in_picture(pixel))
        return;
    pixel_media smoke = load_media(pixel);
    float held_px, surface_px = surface_radius(pixel, held_px);
    float smoke_px = radius_at(smoke.depth_m), share = smoke_share(smoke);
    /* Between near smoke and a far wall, nothing is in focus. */
    float side = sign(share > 0.5 ? smoke_px : surface_px);
    imageStore(radii, pixel,
               vec4(side * mix(abs(surface_px), abs(smoke_px), share), held_px, 0, 0));
}
