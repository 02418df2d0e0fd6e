/* The lights on a pixel's opaque surface, with traced shadows for those that have them. */
#include "render/light/reflected.glsl"
#include "render/rays/rays.glsl"
#include "render/surface/surface.glsl"

/* To a point on the light that changes from frame to frame. */
scene_ray aim_at_light(ivec2 pixel, uint index, surface_point point, vec3 to_light) {
    vec2 random = blue_noise_pair(pixel, NOISE_SHADOW + 16u * index);
    vec3 center = to_light;
    float reach = FAR_AWAY,
          roundness = min(roundness_of(index, point.position), is_sun(index) ? 1e3 : 1.0);
    if (!is_sun(index)) {
        brume_gpu_light lamp = lights.at[index];
        vec3 offset =
            offset_to_place(lamp, lamp.position_relative - point.position, 2.0 * random - 1.0);
        center = normalize_or(offset, to_light);
        /* It stops short of the lamp's own sphere, or of a surface that the lamp lies on. */
        reach = max(0.999 * length(offset) - lamp.radius, 0.0);
    }
    vec3 direction = basis_around(center) * vec3(roundness * sample_disc(random.yx), 1);
    /* What is below the horizon has already been left out of the light. */
    if (dot(direction, point.normal) < 0.0)
        direction = reflect(direction, point.normal);
    return scene_ray(leave_surface(point, to_light), direction, reach, pixel);
}

vec3 unshadowed_share(uint light, surface_point point, vec3 to_light) {
    if (WITH(RAYS) && light_has(light, BRUME_LIGHT_IS_TRACED))
        return trace_shadow(aim_at_light(thread_pixel(), light, point, to_light));
    if (frame.faint_light > 0.0)
        return quick_shadow_on_surface(light, point, to_light, shadow_tap_of(thread_pixel()));
    return shadow_on_surface(light, point, to_light, blue_noise(thread_pixel(), NOISE_CASCADE));
}
