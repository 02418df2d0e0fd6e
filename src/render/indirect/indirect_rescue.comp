#version 460
/* Lists a full path for each ray that misses the cache. */
#include "gpu/dispatch.glsl"

#include "render/indirect/cached.glsl"
#include "render/path/list.glsl"

void main() {
    ivec2 pixel = thread_pixel();
    if (!is_in_picture(pixel))
        return;
    brume_first_ray ray = first_rays.at[index_of_pixel(pixel)];
    vec3 nits;
    if (!needs_cache(ray) || look_up_hit(pixel, ray, nits) != BRUME_NONE)
        return;
    surface_point point;
    load_surface_point(pixel, point);
    vec3 direction = unpack_direction(ray.direction);
    float spread = spread_of(ray);
    uint path = append_path(brume_path(leave_surface(point, direction),
                                       1.0 / (PI * spread * spread), direction, spread,
                                       seed_of_pixel(pixel), 0u, 1.0, 0.0, 0u, 0u, 0u, 0u));
    first_rays.at[index_of_pixel(pixel)].path = path;
    first_rays.at[index_of_pixel(pixel)].flags |= path != BRUME_NONE ? BRUME_RAY_IS_RESCUED : 0u;
}
