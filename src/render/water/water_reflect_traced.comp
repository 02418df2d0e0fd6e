#version 460
/* Traces the reflection. A hit that the camera sees too has its light from the picture. Any other
 * is lit by one sun, one lamp and the ambient light. */
#include "gpu/dispatch.glsl"

#include "render/path/hit.glsl"
#include "render/water/reflect.glsl"

bool is_on_screen(vec3 position, vec3 direction, out ivec2 pixel) {
    vec3 place = place_on_screen(position);
    pixel = ivec2(floor(place.xy));
    surface_point point;
    return shows_dry_land(pixel) && load_surface_point(pixel, point) &&
           abs(point.depth_m - place.z) < 4.0 * pixel_width_m(frame.camera, place.z) &&
           dot(point.geometric_normal, direction) < 0.0;
}

vec3 light_on(scatterer at, light_sample light) {
    if (light.light == BRUME_NONE)
        return vec3(0);
    return light.lux * evaluate_scattering(at, light.direction).rgb *
           quick_shadow_on_surface(light.light, at.point, light.direction, vec3(next_pair(), 0.5)) *
           passed_by_shadowing_media(light.light, at.point.position, light.direction,
                                     light.distance_m);
}

vec3 shade_hit(ray_hit hit, vec3 direction, float width_m) {
    pixel_crossing crossed = cross_hit(hit, width_m);
    surface_point point = locate_hit(crossed, direction);
    surface_material material;
    vec3 nits = evaluate_surface(crossed, 1u, point, material);
    if (material.unlit)
        return nits;
    /* A sharp highlight that few rays find would be a firefly. */
    material.roughness = max(material.roughness, 0.4);
    scatterer at = surface_scatterer(point, material);
    vec2 picks = next_pair(), random = next_pair();
    return nits + reflected_ambient(point, material, random) +
           light_on(at, sample_suns(at, picks.x, random)) +
           light_on(at, sample_lamps(at, picks, random));
}

vec4 find_reflection(vec3 origin, vec3 direction, float spread, out float distance_m) {
    ivec2 pixel = thread_pixel();
    ray_hit hit = trace_closest(scene_ray(origin, direction, FAR_AWAY, pixel));
    distance_m = hit.distance;
    if (hit.instance == BRUME_NONE)
        return vec4(0);
    if (is_on_screen(origin + hit.distance * direction, direction, pixel))
        return vec4(nits_on_screen(pixel), 1);
    return vec4(shade_hit(hit, direction, footprint_after(origin, hit.distance, spread)), 1);
}
