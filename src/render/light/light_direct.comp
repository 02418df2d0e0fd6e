#version 460
/* Adds the light of one batch, where its shadow rays got through. */
#include "gpu/dispatch.glsl"

#include "render/light/brdf.glsl"
#include "render/light/lights.glsl"
#include "render/surface/surface.glsl"
#include "render/volume/shadows.glsl"

uniform batch_block {
    uint first_light;
};
uniform usampler2D lit;
uniform sampler2D color;
uniform writeonly image2D sum;

vec3 reflected_nits(ivec2 pixel, uint reached) {
    surface_point point;
    load_surface_point(pixel, point);
    surface_material material = load_surface_material(pixel);
    vec3 nits = vec3(0);
    for (; reached != 0u && !material.unlit; reached &= reached - 1u) {
        uint index = first_light + uint(findLSB(reached));
        incoming_light light = light_at(index, point.position);
        if (has_volume_shadow(index))
            light.lux *= exp(-volume_optical_depth(index, to_shadow_map(index, point.position)));
        nits += light.lux * reflectance_towards(material, point.normal, point.to_eye,
                                                light.to_light, light.spread);
    }
    return nits;
}

void main() {
    ivec2 pixel = thread_pixel();
    if (!is_in_picture(pixel))
        return;
    vec4 total = texelFetch(color, pixel, 0);
    uint reached = texelFetch(lit, pixel, 0).r;
    if (reached != 0u)
        total.rgb = storable(total.rgb + reflected_nits(pixel, reached) * pre_exposure());
    imageStore(sum, pixel, total);
}
