#version 460
/* A shadow catcher's alpha is the share of its light that surfaces and smoke take away. It counts
 * as white and matte, since the footage that shows through it brings its own colour. */
#include "gpu/dispatch.glsl"

#include "render/light/opaque.glsl"
#include "render/occlusion/occluded.glsl"

uniform sampler2D color;
uniform writeonly image2D caught;

float shadowed_share(ivec2 pixel, surface_point point) {
    float footprint_m = pixel_width_m(frame.camera, point.depth_m);
    float open_lux = sky.lights_scene != 0u ? PI * luminance(sky_on_matte(point.normal)) : 0.0;
    float lost_lux =
        WITH(OCCLUSION) ? open_lux * (1.0 - load_open_cone(pixel, point.normal).share) : 0.0;
    light_cursor cursor = find_lights(pixel, point.depth_m, BRUME_USE_SURFACES);
    for (uint index; next_light(cursor, index);) {
        arriving_light light = light_at(index, point.position, footprint_m, 0.0);
        vec3 lux = light.lux * (cosine_towards(index, light, point) * light.directness);
        if (largest(lux) <= 0.0 || !shines_on(index, point.id))
            continue;
        vec3 passed = exp(-light.smoke_depth) * unshadowed_share(index, point, light.to_light);
        open_lux += luminance(lux);
        lost_lux += luminance(lux * (1.0 - passed));
    }
    return open_lux > 0.0 ? saturate(lost_lux / open_lux) : 0.0;
}

void main() {
    ivec2 pixel = thread_pixel();
    if (!is_in_picture(pixel))
        return;
    vec4 result = texelFetch(color, pixel, 0);
    surface_point point;
    if (load_surface_point(pixel, point) && is_shadow_catcher(pixel))
        result.a = shadowed_share(pixel, point);
    imageStore(caught, pixel, result);
}
