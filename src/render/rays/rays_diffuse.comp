#version 460
/* One closest-hit ray from each surface, in a cosine distribution: a debug view and a benchmark. */
#include "gpu/dispatch.glsl"

#include "render/rays/rays.glsl"
#include "render/surface/surface.glsl"

uniform writeonly image2D picture;

void main() {
    ivec2 pixel = thread_pixel();
    if (!is_in_picture(pixel))
        return;
    surface_point point;
    if (!load_surface_point(pixel, point)) {
        imageStore(picture, pixel, vec4(1, 1, 1, 0));
        return;
    }
    uint ray_count = subgroupBallotBitCount(subgroupBallot(true));
    if (subgroupElect())
        atomicAdd(counters.at[0].diffuse_rays, ray_count);
    vec3 direction =
        basis_around(point.geometric_normal) * sample_cosine(blue_noise_pair(pixel, NOISE_BOUNCE));
    ray_hit hit =
        trace_closest(scene_ray(leave_surface(point, direction), direction, FAR_AWAY, pixel));
    imageStore(picture, pixel, vec4(vec3(hit.distance / (hit.distance + 0.25 * point.depth_m)), 1));
}
