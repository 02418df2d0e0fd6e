#version 460
/* Smoke dims every first ray, and scatters light into it from one point. Reflections also show fire
 * and fog; matte surfaces get fire's light from its lamps, and fog gives them about what it takes.
 */
#include "gpu/dispatch.glsl"

#include "render/indirect/first_ray.glsl"
#include "render/path/crossed_media.glsl"
#include "render/path/list.glsl"

void main() {
    ivec2 pixel;
    if (!find_traced_pixel(pixel))
        return;
    brume_first_ray ray = first_rays.at[index_of_pixel(pixel)];
    bool is_specular = (ray.flags & BRUME_PATH_IS_SPECULAR) != 0u;
    bool has_own_hit = ray.path == BRUME_NONE || (ray.flags & BRUME_RAY_IS_RESCUED) != 0u;
    float length_m = has_own_hit ? ray.distance_m : paths.at[ray.path].distance_m;
    camera_ray view = ray_through(frame.camera, pixel);
    vec3 origin = view.origin + load_surface_depth(pixel) * view.direction,
         direction = unpack_direction(ray.direction);

    begin_sequence(hash(seed_of_pixel(pixel) - hash(frame.seed)), frame.sample_index);
    media_light media =
        light_along(pixel, origin, direction, length_m,
                    (ray.flags & BRUME_PATH_IS_SHARP) != 0u ? 32u : 6u, is_specular);
    if (media.passed >= 1.0 && largest(media.nits) <= 0.0)
        return;
    vec3 weight = unpack_rgbe(ray.weight);
    first_rays.at[index_of_pixel(pixel)].light =
        pack_rgbe(unpack_rgbe(ray.light) * media.passed + weight * media.nits);
    first_rays.at[index_of_pixel(pixel)].weight = pack_rgbe(weight * media.passed);
}
