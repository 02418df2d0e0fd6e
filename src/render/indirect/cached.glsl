/* How the pixels' hits are keyed in the cache. Materials are kept apart, or their colours would
 * mix. A sharp reflection stores light over its hit's tint, so that voxels do not blur the textures
 * in a mirror. */
#ifndef BRUME_CACHED_GLSL
#define BRUME_CACHED_GLSL

#include "render/cache/cache.glsl"
#include "render/indirect/first_ray.glsl"

uint tag_of(vec3 direction, float distance_m, uint flags) {
    return cache_tag(direction, distance_m, flags & BRUME_PATH_IS_SHARP,
                     flags >> BRUME_PATH_MATERIAL_SHIFT);
}

/* Voxels this share of a lobe's width average many hits, and blur nothing that the lobe does not.
 */
const float VOXELS_OF_A_LOBE = 0.08;

/* False if it has a path, or nothing to look up. */
bool needs_cache(brume_first_ray ray) {
    return (ray.flags & BRUME_RAY_HAS_SURFACE) != 0u && ray.path == BRUME_NONE &&
           ray.distance_m < FAR_AWAY && indirect.has_cache != 0u;
}

/* Returns the level that answered, or BRUME_NONE. */
uint look_up_hit(ivec2 pixel, brume_first_ray ray, out vec3 nits) {
    camera_ray view = ray_through(frame.camera, pixel);
    vec3 direction = unpack_direction(ray.direction);
    vec3 position =
        view.origin + load_surface_depth(pixel) * view.direction + ray.distance_m * direction;
    uint level = cache_look_up(position, tag_of(direction, ray.distance_m, ray.flags),
                               VOXELS_OF_A_LOBE * spread_of(ray) * ray.distance_m,
                               hash(seed_of_pixel(pixel) + hash(cache.seed)), nits);
    nits *= unpack_rgbe(ray.tint) / pre_exposure();
    return level;
}

/* With the option that clamps fireflies. */
vec3 limit_light(vec3 nits) {
    float shown = largest(nits) * exposure.at[0].display_per_nit;
    return indirect.most_white > 0.0 && shown > indirect.most_white
               ? nits * (indirect.most_white / shown)
               : nits;
}

#endif
