#version 460
/* The debug views of volumes. */
#include "gpu/dispatch.glsl"

#include "base/debug_views.h"
#include "render/volume/media.glsl"
#include "render/volume/shadows.glsl"
#include "render/volume/volumes.glsl"

uniform debug_block {
    uint view;
    uint map_count;
};
uniform writeonly image2D picture;

/* The shares of the view that are lit for each pixel (red), for 2x2 (green) and for 4x4 (blue). */
vec3 rate_color(pixel_media media) {
    vec2 before = vec2(transmittance_before(march.first_half_rate, media),
                       transmittance_before(march.first_quarter_rate, media));
    return vec3(1, before) - vec3(before, media.transmittance);
}

/* The share of the sky that reaches the smoke, on blue. */
vec3 occlusion_color(ivec2 pixel, pixel_media media) {
    camera_ray ray = ray_through(frame.camera, pixel);
    float total = 0.0;
    for (uint i = 0u; i < media.stratum_count; i++) {
        vec2 depth =
            surrounding_optical_depth(load_point_pair(pixel, i).volumes.x,
                                      ray.origin + load_point_depth(pixel, i) * ray.direction);
        total += mean_transmittance(depth) *
                 (transmittance_before(i, media) - transmittance_before(i + 1u, media));
    }
    return total + vec3(0, 0, 0.1) * media.transmittance;
}

bool is_drawn(vec2 uv) {
    for (uint i = 0u; i < map_count; i++) {
        vec4 square = volume_maps.at[i].atlas_from_place;
        if (all(lessThan(abs(uv - square.zw), square.xy)))
            return true;
    }
    return false;
}

/* The atlas, stretched over the picture: transmittance, tinted from red to blue by mean depth. */
vec3 atlas_color(ivec2 pixel) {
    vec2 uv = (vec2(pixel) + 0.5) / vec2(frame.camera.size_px);
    if (!is_drawn(uv))
        return vec3(0);
    float depth = decode_moments(textureLod(shadow_moments, uv, 0.0)).x;
    return mix(0.25 * vec3(1.0 - depth, 0.2, 1.0 + depth), vec3(1),
               exp(-textureLod(shadow_totals, uv, 0.0).r));
}

vec3 color_at(ivec2 pixel) {
    pixel_media media = load_media(pixel);
    switch (view) {
    case BRUME_VIEW_VOLUME_STEPS:
        return heat(media.depth_m / 256.0);
    case BRUME_VIEW_VOLUME_SEGMENTS:
        return heat(media.depth_m / 12.0);
    case BRUME_VIEW_VOLUME_RATE:
        return rate_color(media);
    case BRUME_VIEW_VOLUME_OCCLUSION:
        return occlusion_color(pixel, media);
    case BRUME_VIEW_VOLUME_SHADOWS:
        return atlas_color(pixel);
    case BRUME_VIEW_REACTIVE:
        return heat(media.reactivity);
    default:
        return media.depth_m > 0.0 ? heat(1.0 - media.depth_m / frame.camera.far_m) : vec3(0);
    }
}

void main() {
    if (is_in_picture(thread_pixel()))
        imageStore(picture, thread_pixel(), vec4(color_at(thread_pixel()), 1));
}
