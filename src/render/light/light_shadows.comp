#version 460
/* Traces one ray to a point on each light of a batch. */
#include "gpu/dispatch.glsl"

#include "render/light/lights.glsl"
#include "render/rays/rays.glsl"
#include "render/surface/surface.glsl"

uniform batch_block {
    uint first_light;
};
uniform writeonly uimage2D lit;

/* False if the light gives the surface nothing anyway. */
bool aim_at_light(ivec2 pixel, uint index, out scene_ray ray) {
    surface_point point;
    load_surface_point(pixel, point);
    incoming_light light = light_at(index, point.position);
    vec2 disc = light.spread * sample_disc(blue_noise_pair(pixel, NOISE_SHADOW + 16u * index));
    vec3 direction = basis_around(light.to_light) * vec3(disc, 1);
    /* It stops short of the lamp's own sphere, or of a surface that a point lamp sits on. */
    float reach = light.distance_m * (is_sun(index) ? 1.0 : 0.9999 - light.spread);
    ray = scene_ray(leave_surface(point, light.to_light), direction, max(reach, 0.0), pixel);
    return dot(point.normal, light.to_light) > 0.0 && largest(light.lux) > 0.0;
}

void main() {
    ivec2 pixel = thread_pixel();
    if (!is_in_picture(pixel))
        return;
    bool takes_light = load_surface_depth(pixel) < FAR_AWAY;
    uint count = takes_light ? min(light_counts.all - first_light, BRUME_LIGHT_BATCH) : 0u;
    uint reached = 0u;
    for (uint i = 0u; i < count; i++) {
        scene_ray ray;
        if (aim_at_light(pixel, first_light + i, ray) && !trace_any(ray))
            reached |= 1u << i;
    }
    imageStore(lit, pixel, uvec4(reached));
}
