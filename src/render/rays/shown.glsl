/* What both ways of tracing the views' rays share. To them, every surface is opaque. */
#include "render/rays/rays_layout.h"

uniform shown_block {
    brume_shown_ray_buffer shown_rays;
};

uniform writeonly image2D picture;

/* A ray that hit nothing has gone as far as it reaches. */
void show_ray(ivec2 pixel, brume_shown_ray ray, float distance) {
    float grey = VARIANT == BRUME_SHADOW_RAYS ? float(ray.reach > 0.0 && distance == ray.reach)
                 : ray.reach > 0.0            ? distance / (distance + ray.grey_distance)
                                              : 1.0;
    imageStore(picture, pixel, vec4(vec3(grey), ray.reach > 0.0));
}
