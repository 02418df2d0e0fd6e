#version 460
/* Lights the opaque surfaces. */
#include "gpu/dispatch.glsl"

#include "render/light/opaque.glsl"

uniform sampler2D color;
uniform writeonly image2D sum;

void main() {
    ivec2 pixel = thread_pixel();
    if (!is_in_picture(pixel))
        return;
    surface_point point;
    surface_material material = load_surface_material(pixel);
    vec3 nits = vec3(0);
    if (load_surface_point(pixel, point) && !material.unlit)
        nits = reflected_light(pixel, point, material, true);
    vec4 before = texelFetch(color, pixel, 0);
    imageStore(sum, pixel, vec4(storable(before.rgb + nits * pre_exposure()), before.a));
}
