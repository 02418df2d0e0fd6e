#version 460
/* Completes each pixel's sample, from its own path or from the cache. A miss leaves the pixel with
 * no sample, which the denoiser fills in without losing light. */
#include "gpu/dispatch.glsl"

#include "render/denoise/texel.glsl"
#include "render/indirect/cached.glsl"
#include "render/path/list.glsl"

uniform gather_block {
    brume_path_buffer rescued_paths;
};
uniform writeonly uimage2D samples;

/* Lookups are counted in one group of 16, since their atomics would show in the pass's time. */
void count_lookup(bool looked, bool missed) {
    if (gl_NumWorkGroups.x > 128u && (gl_WorkGroupID.x + 5u * gl_WorkGroupID.y) % 16u != 0u)
        return;
    uvec2 counts = subgroupAdd(uvec2(looked, missed));
    if (subgroupElect() && counts.x > 0u) {
        atomicAdd(counters.at[0].cache_lookups, counts.x);
        atomicAdd(counters.at[0].cache_misses, counts.y);
    }
}

/* What comes along the ray and is not yet in its `light`. */
bool complete(ivec2 pixel, brume_first_ray ray, out vec3 nits) {
    bool is_rescued = (ray.flags & BRUME_RAY_IS_RESCUED) != 0u, is_missed = false;
    nits = vec3(0);
    if (is_rescued)
        nits = limit_light(reflected_along(rescued_paths.at[ray.path]));
    else if (ray.path != BRUME_NONE)
        nits = unpack_rgbe(paths.at[ray.path].found) +
               limit_light(reflected_along(paths.at[ray.path]));
    else if (needs_cache(ray))
        is_missed = look_up_hit(pixel, ray, nits) == BRUME_NONE;
    count_lookup(is_rescued || needs_cache(ray), is_rescued || is_missed);
    return !is_missed && (ray.flags & BRUME_RAY_IS_SKIPPED) == 0u;
}

light_texel gather(ivec2 pixel, brume_first_ray ray) {
    surface_point point;
    load_surface_point(pixel, point);
    light_texel texel = light_texel(point.depth_m, load_surface_material(pixel).roughness,
                                    normal_for_filter(point.normal), mat2x3(0), vec2(NO_LIGHT_YET));
    vec3 nits;
    if (!complete(pixel, ray, nits))
        return texel;
    nits = unpack_rgbe(ray.light) + unpack_rgbe(ray.weight) * nits;
    nits /= indirect.is_denoised != 0u ? 1.0 : unpackHalf2x16(ray.spread_and_chance).y;
    bool is_specular = (ray.flags & BRUME_PATH_IS_SPECULAR) != 0u;
    texel.light = is_specular ? mat2x3(vec3(0), nits) : mat2x3(nits, vec3(0));
    texel.noise = is_specular ? vec2(NO_LIGHT_YET, 1) : vec2(1, NO_LIGHT_YET);
    return texel;
}

void main() {
    ivec2 pixel = thread_pixel();
    if (!is_in_picture(pixel))
        return;
    brume_first_ray ray = first_rays.at[index_of_pixel(pixel)];
    imageStore(
        samples, pixel,
        pack_texel((ray.flags & BRUME_RAY_HAS_SURFACE) != 0u ? gather(pixel, ray) : empty_texel()));
}
