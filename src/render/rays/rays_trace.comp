#version 460
#include "gpu/dispatch.glsl"

#include "render/rays/rays.glsl"
#include "render/rays/shown.glsl"

void main() {
    ivec2 pixel = thread_pixel();
    if (!is_in_picture(pixel))
        return;
    brume_shown_ray ray = shown_rays.at[index_of_pixel(pixel)];
    float distance = 0.0;
    if (ray.reach > 0.0)
        distance = traverse(scene_ray(ray.origin, ray.direction, ray.reach, pixel),
                            VARIANT == BRUME_SHADOW_RAYS)
                       .distance;
    show_ray(pixel, ray, distance);
}
