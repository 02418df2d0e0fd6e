#version 460
#include "gpu/dispatch.glsl"

#include "base/debug_views.h"
#include "render/indirect/cached.glsl"
#include "render/probes/probes.glsl"

uniform debug_block {
    uint view;
};
uniform writeonly image2D picture;

vec3 cache_color(ivec2 pixel, brume_first_ray ray) {
    vec3 nits;
    uint level = needs_cache(ray) ? look_up_hit(pixel, ray, nits) : 0u;
    if (level == BRUME_NONE || (ray.flags & BRUME_RAY_IS_RESCUED) != 0u)
        return vec3(1, 0, 1);
    return view == BRUME_VIEW_GI_LEVELS && needs_cache(ray)
               ? heat(float(level + 1u) / float(cache.level_count))
               : vec3(0.02);
}

/* A white matte surface as the probes light it, with lines between them. */
vec3 probe_color(ivec2 pixel) {
    surface_point point;
    load_surface_point(pixel, point);
    probe_light light = read_probes(lift_towards_probes(point), point.normal, point.normal,
                                    blue_noise_pair(pixel, NOISE_PROBE), WISH_TO_SEE);
    vec3 shown = light.matte * exposure.at[0].display_per_nit;
    probe_cell cell;
    bool is_line = find_probe_cell(0u, point.position, cell) && smallest(cell.blend) < 0.02;
    return shown / (0.5 + largest(shown)) * (is_line ? 0.5 : 1.0);
}

vec3 surface_view(ivec2 pixel, brume_first_ray ray) {
    switch (view) {
    case BRUME_VIEW_GI_PATHS:
        return vec3(ray.path != BRUME_NONE ? 1.0 : 0.02);
    case BRUME_VIEW_GI_SCORES:
        return heat(float(bitfieldExtract(ray.flags, int(BRUME_RAY_RANK_SHIFT), 4) + 1u) / 6.0);
    case BRUME_VIEW_PROBES:
        return probe_color(pixel);
    default:
        return cache_color(pixel, ray);
    }
}

void main() {
    ivec2 pixel = thread_pixel();
    if (!is_in_picture(pixel))
        return;
    bool has_ray = uint64_t(first_rays) != 0ul &&
                   (first_rays.at[index_of_pixel(pixel)].flags & BRUME_RAY_HAS_SURFACE) != 0u;
    imageStore(
        picture, pixel,
        vec4(has_ray ? surface_view(pixel, first_rays.at[index_of_pixel(pixel)]) : vec3(0), 1));
}
