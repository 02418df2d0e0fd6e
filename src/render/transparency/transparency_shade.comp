#version 460
/* Shades each see-through fragment at its own depth, and weighs it by all that lies before it. */
#include "gpu/dispatch.glsl"

#include "render/light/reflected.glsl"
#include "render/sky/air.glsl"
#include "render/sky/reflected.glsl"
#include "render/surface/evaluate.glsl"
#include "render/transparency/layer.glsl"
#include "render/volume/media.glsl"

uniform writeonly image2D new_light, new_weight;

vec3 nits, weight; /* after all media */
vec3 own_weight;   /* after the other layers alone */

vec3 unshadowed_share(uint light, surface_point point, vec3 to_light) {
    return shadow_on_surface(light, point, to_light, blue_noise(thread_pixel(), NOISE_CASCADE));
}

/* A layer knows its own absorbance, so it can take the half that the moments put before it out. */
vec3 passed_by_others(ivec2 pixel, float depth_m, vec3 own) {
    vec4 totals = load_layer_totals(pixel);
    if (totals.a < 2.0)
        return vec3(1);
    vec3 others = max(totals.rgb - own, 0.0);
    float before = mean_of(totals.rgb) * share_before(load_layer_fit(pixel), warp_depth(depth_m)) - 0.5 * mean_of(own);
    return exp(-others * saturate(before / max(mean_of(others), 1e-9)));
}

float passed_by_media(ivec2 pixel, float depth_m) {
    vec2 smoke = load_media(pixel);
    float fog_depth = fog_count > 0u ? fog_depth_before(ray_through(frame.camera, pixel), depth_m) : 0.0;
    return exp(-fog_depth) * (depth_m > smoke.y ? smoke.x : 1.0);
}

void visit_layer(uint name) {
    ivec2 pixel = thread_pixel();
    pixel_crossing at;
    surface_coverage coverage;
    vec3 passed;
    if (!find_layer(name, at, coverage, passed))
        return;
    surface_point point = locate_point(at, pixel);
    surface_material material;
    vec3 light = evaluate_surface(at, point, material);
    material.transmission = coverage.transmission;
    if (!material.unlit)
        light += reflected_sky(point, material) + reflected_light(pixel, point, material, false);

    vec3 reaching = passed_by_others(pixel, point.depth_m, absorbance_of(passed));
    own_weight += reaching * (1.0 - passed);
    reaching *= passed_by_media(pixel, point.depth_m);
    nits += reaching * through_air(pixel, point.depth_m, coverage.alpha * light, 1.0 - passed);
    weight += reaching * (1.0 - passed);
}

void main() {
    ivec2 pixel = thread_pixel();
    nits = weight = own_weight = vec3(0);
    visit_camera_layers();
    if (!is_in_picture(pixel))
        return;
    /* Together the layers must stop exactly what their total absorbance says. */
    vec3 correction = (1.0 - exp(-load_layer_totals(pixel).rgb) + 1e-4) / (own_weight + 1e-4);
    imageStore(new_light, pixel, vec4(storable(nits * correction * pre_exposure()), 0));
    imageStore(new_weight, pixel, vec4(weight * correction, 0));
}
