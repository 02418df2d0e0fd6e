#version 460
/* Gives indirect light the lobes' albedos back, and adds it to the picture. */
#include "gpu/dispatch.glsl"

#include "render/denoise/texel.glsl"
#include "render/sky/albedo.glsl"
#include "render/surface/surface.glsl"

uniform usampler2D light;
uniform sampler2D color;
uniform writeonly image2D sum;

void main() {
    ivec2 pixel = thread_pixel();
    if (!is_in_picture(pixel))
        return;
    vec4 result = texelFetch(color, pixel, 0);
    light_texel texel = unpack_texel(texelFetch(light, pixel, 0));
    surface_point point;
    if (!is_empty(texel) && load_surface_point(pixel, point)) {
        lobe_albedos albedos =
            albedos_of(load_surface_material(pixel), dot(point.normal, point.to_eye));
        result.rgb = storable(
            result.rgb + (albedos.diffuse * texel.light[0] + albedos.specular * texel.light[1]) *
                             pre_exposure());
    }
    imageStore(sum, pixel, result);
}
