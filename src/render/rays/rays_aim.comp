#version 460
/* A ray from each surface: in a cosine distribution, or to a light that each group draws. */
#include "gpu/dispatch.glsl"

#include "render/light/opaque.glsl"

uniform aim_block {
    brume_shown_ray_output shown_rays;
};

scene_ray aim(ivec2 pixel, surface_point point) {
    if (VARIANT == BRUME_DIFFUSE_RAYS) {
        vec3 direction = basis_around(point.geometric_normal) *
                         sample_cosine(blue_noise_pair(pixel, NOISE_BOUNCE));
        return scene_ray(leave_surface(point, direction), direction, FAR_AWAY, pixel);
    }
    if (light_counts.in_view == 0u)
        return scene_ray(vec3(0), vec3(0), 0.0, pixel);
    uint light = hash(group_index() + hash(frame.sample_index)) % light_counts.in_view;
    vec3 to_light =
        is_sun(light)
            ? -lights.at[light].direction
            : normalize_or(lights.at[light].position_relative - point.position, point.normal);
    scene_ray ray = aim_at_light(thread_pixel(), light, point, to_light);
    ray.reach = dot(to_light, point.geometric_normal) > 0.0 ? ray.reach : 0.0;
    return ray;
}

void main() {
    ivec2 pixel = thread_pixel();
    if (!is_in_picture(pixel))
        return;
    surface_point point;
    scene_ray ray = load_surface_point(pixel, point) ? aim(pixel, point)
                                                     : scene_ray(vec3(0), vec3(0), 0.0, pixel);
    uint ray_count = subgroupBallotBitCount(subgroupBallot(ray.reach > 0.0));
    if (subgroupElect())
        atomicAdd(counters.at[0].shown_rays, ray_count);
    shown_rays.at[index_of_pixel(pixel)] =
        brume_shown_ray(ray.origin, ray.reach, ray.direction, 0.25 * point.depth_m);
}
