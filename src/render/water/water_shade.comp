#version 460
/* Lays the water over the lit scene. */
#include "gpu/dispatch.glsl"

#include "render/water/above.glsl"
#include "render/water/below.glsl"

uniform writeonly image2D shaded;

void main() {
    ivec2 pixel = thread_pixel();
    if (!is_in_picture(pixel))
        return;
    water_pixel found = load_water(pixel);
    if (!found.is_submerged && found.depth_m >= FAR_AWAY) {
        imageStore(shaded, pixel, texelFetch(color, pixel, 0));
        return;
    }
    vec3 nits =
        found.is_submerged ? water_from_below(pixel, found) : water_from_above(pixel, found);
    imageStore(shaded, pixel, vec4(storable(nits * pre_exposure()), 1));
}
