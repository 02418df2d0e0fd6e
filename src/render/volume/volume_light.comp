#version 460
/* Lights the points that the march has picked. */
#include "gpu/dispatch.glsl"

#include "render/light/arriving.glsl"
#include "render/sky/air.glsl"
#include "render/transparency/transmittance.glsl"
#include "render/volume/bricks.glsl"

uniform points_block {
    brume_uvec2_buffer lit_points;
};
uniform writeonly image2D new_light;

/* Each further scattering is taken to carry light deeper, at a loss, after Wrenninge, Kulla and
 * Lundqvist, "Oz: The Great and Volumetric", 2013. */
const float DEEPER_BY = 0.4, KEPT_SHARE = 0.75;

/* `caught` is the share of light that the smoke around does not let out. */
vec3 scattered_again(vec3 albedo, float caught, float optical_depth) {
    vec3 weight = vec3(1), total = vec3(0);
    for (uint i = 0u; i < march.extra_scatterings; i++) {
        weight *= KEPT_SHARE * caught * albedo;
        optical_depth *= DEEPER_BY;
        total += weight * exp(-optical_depth);
    }
    return total / (4.0 * PI);
}

/* Scattering again gives back part of the sky that the smoke hides, more so if it is white. */
vec3 light_from_sky(vec3 albedo, vec2 surroundings) {
    float direct = mean_transmittance(surroundings);
    if (march.extra_scatterings == 0u)
        return mean_sky() * direct;
    return mean_sky() *
           mix(vec3(direct), vec3(mean_transmittance(0.15 * surroundings)), albedo * albedo);
}

vec3 light_in_smoke(ivec2 pixel, float depth_m, uint volume, vec3 random) {
    camera_ray view_ray = ray_through(frame.camera, pixel);
    vec3 albedo = volumes.at[volume].albedo, direction = normalize(view_ray.direction);
    vec3 position = view_ray.origin + depth_m * view_ray.direction, nits = vec3(0);
    float footprint_m = pixel_width_m(frame.camera, depth_m), caught = 0.0;
    if (sky.lights_scene != 0u) {
        vec2 surroundings = surrounding_optical_depth(volumes.at[volume], position);
        nits = light_from_sky(albedo, surroundings);
        caught = stopped_share(surroundings.x);
    }
    light_cursor cursor = find_lights(pixel, depth_m, BRUME_USE_VOLUMES);
    for (uint index; next_light(cursor, true, index);) {
        arriving_light light = light_at(index, position, footprint_m, 4.0 * footprint_m);
        if (largest(light.lux) <= 0.0)
            continue;
        float cosine = dot(light.to_light, direction);
        vec3 scattered =
            vec3(henyey_greenstein(cosine, volumes.at[volume].anisotropy * light.directness) *
                 exp(-light.smoke_depth));
        if (has_volume_shadow(index))
            scattered += scattered_again(albedo, caught, light.smoke_depth);
        nits += light.lux * scattered * shadow_in_medium(index, position, random);
    }
    return nits * albedo;
}

vec3 passed_by_fog_and_layers(ivec2 pixel, float depth_m) {
    vec4 layers = load_layer_totals(pixel);
    if (layers.a > 0.0)
        layers.rgb *= share_before(load_layer_fit(pixel), warp_depth(depth_m));
    return exp(-layers.rgb - (fog_count > 0u
                                  ? fog_depth_before(ray_through(frame.camera, pixel), depth_m)
                                  : 0.0));
}

void main() {
    ivec2 pixel = thread_pixel();
    if (!is_in_picture(pixel))
        return;
    vec3 random = vec3(blue_noise_pair(pixel, NOISE_SHADOW), blue_noise(pixel, NOISE_CASCADE));
    uvec2 size = frame.camera.size_px;
    vec4 total = vec4(0);
    for (uint i = 0u; i < BRUME_LIT_POINTS; i++) {
        uvec2 point = lit_points.at[i * size.x * size.y + index_of_pixel(pixel)];
        if (point.y << 12 == 0u)
            break;
        float depth_m = uintBitsToFloat(point.x);
        vec3 nits =
            light_in_smoke(pixel, depth_m, point.y >> 20, fract(random + 0.618034 * float(i)));
        vec3 weight = uintBitsToFloat(point.y << 12 >> 1 | 1u << 10) *
                      passed_by_fog_and_layers(pixel, depth_m);
        total += vec4(through_air(pixel, depth_m, nits, vec3(1)) * weight, mean_of(weight));
    }
    imageStore(new_light, pixel, vec4(storable(total.rgb * pre_exposure()), total.a));
}
