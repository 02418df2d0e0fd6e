#version 460
/* Lights the smoke in front of each pixel. Density is sampled at every step, but light only once a
 * stride, at a step that is picked by how much of it shows. */
#include "gpu/dispatch.glsl"

#include "render/light/arriving.glsl"
#include "render/sky/air.glsl"
#include "render/surface/surface.glsl"
#include "render/transparency/transmittance.glsl"
#include "render/volume/march.glsl"

uniform view_block {
    uint counts_steps; /* the media image then holds that in place of depth */
};
uniform writeonly image2D new_light, new_media;

const float OPAQUE_TRANSMITTANCE = 0.002;

struct medium {
    vec3 albedo;
    float anisotropy;
    uint volume; /* the densest */
};

/* The ray, and what it has gathered. */
camera_ray view_ray;
float depth_per_m, transmittance, distance_sum_m;
vec4 light_and_weight;

/* The current step's sums, weighted by extinction. */
medium step_sums;
float step_densest;

/* The current stride: the share of the view that ends in it, and the step that will be lit. */
float stride_stopped, picked_distance_m, pick_random;
medium picked;

void add_medium(uint index, brume_gpu_volume volume, float extinction_per_m) {
    step_sums.albedo += extinction_per_m * volume.albedo;
    step_sums.anisotropy += extinction_per_m * volume.anisotropy;
    step_sums.volume = extinction_per_m > step_densest ? index : step_sums.volume;
    step_densest = max(step_densest, extinction_per_m);
}

bool take_step(float distance_m, float step_m, float extinction_per_m) {
    float stopped = transmittance * stopped_share(extinction_per_m * step_m);
    /* What is left of an opaque ray ends here too, so that no light is lost. */
    stopped = transmittance - stopped < OPAQUE_TRANSMITTANCE ? transmittance : stopped;
    transmittance -= stopped;
    distance_sum_m += stopped * distance_m;
    stride_stopped += stopped;

    /* Reservoir sampling. Stretching the random number makes it good for the next step. */
    float chance = stopped / max(stride_stopped, 1e-37);
    bool is_picked = pick_random < chance;
    if (is_picked) {
        picked = medium(step_sums.albedo / extinction_per_m, step_sums.anisotropy / extinction_per_m, step_sums.volume);
        picked_distance_m = distance_m;
    }
    pick_random = min(is_picked ? pick_random / chance : (pick_random - chance) / (1.0 - chance), 0.9999);
    step_sums = medium(vec3(0), 0.0, 0u);
    step_densest = 0.0;
    return transmittance > 0.0;
}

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
    return mean_sky() * mix(vec3(direct), vec3(mean_transmittance(0.15 * surroundings)), albedo * albedo);
}

vec3 light_in_smoke(ivec2 pixel, float depth_m) {
    vec3 position = view_ray.origin + depth_m * view_ray.direction, nits = vec3(0);
    vec3 random = vec3(fract(pick_random * vec2(7, 53)), pick_random);
    float footprint_m = pixel_width_m(frame.camera, depth_m), caught = 0.0;
    if (sky.lights_scene != 0u) {
        vec2 surroundings = surrounding_optical_depth(volumes.at[WITH(MANY_VOLUMES) ? picked.volume : 0u], position);
        nits = light_from_sky(picked.albedo, surroundings);
        caught = stopped_share(surroundings.x);
    }
    light_cursor cursor = find_lights(pixel, depth_m, BRUME_USE_VOLUMES);
    for (uint index; next_light(cursor, true, index);) {
        arriving_light light = light_at(index, position, footprint_m, 4.0 * footprint_m);
        if (largest(light.lux) <= 0.0)
            continue;
        float cosine = dot(light.to_light, view_ray.direction) * depth_per_m;
        vec3 scattered = vec3(henyey_greenstein(cosine, picked.anisotropy * light.directness) * exp(-light.smoke_depth));
        if (has_volume_shadow(index))
            scattered += scattered_again(picked.albedo, caught, light.smoke_depth);
        nits += light.lux * scattered * shadow_in_medium(index, position, random);
    }
    return nits * picked.albedo;
}

vec3 passed_by_fog_and_layers(ivec2 pixel, float depth_m) {
    vec4 layers = load_layer_totals(pixel);
    if (layers.a > 0.0)
        layers.rgb *= share_before(load_layer_fit(pixel), warp_depth(depth_m));
    return exp(-layers.rgb - (fog_count > 0u ? fog_depth_before(view_ray, depth_m) : 0.0));
}

void end_stride() {
    if (stride_stopped <= 0.0)
        return;
    ivec2 pixel = thread_pixel();
    float depth_m = picked_distance_m * depth_per_m;
    vec3 nits = through_air(pixel, depth_m, light_in_smoke(pixel, depth_m), vec3(1));
    vec3 weight = stride_stopped * passed_by_fog_and_layers(pixel, depth_m);
    light_and_weight += vec4(nits * weight, mean_of(weight));
    stride_stopped = 0.0;
    pick_random = fract(blue_noise_pair(pixel, NOISE_BOUNCE).x + 0.618034 * float(march_step_count / STEPS_A_STRIDE));
}

void main() {
    ivec2 pixel = thread_pixel();
    if (!is_in_picture(pixel))
        return;
    view_ray = ray_through(frame.camera, pixel);
    depth_per_m = inversesqrt(dot(view_ray.direction, view_ray.direction));
    light_and_weight = vec4(0);
    picked = step_sums = medium(vec3(0), 0.0, 0u);
    distance_sum_m = step_densest = stride_stopped = picked_distance_m = 0.0;
    pick_random = blue_noise_pair(pixel, NOISE_BOUNCE).y;
    transmittance = 1.0;
    march_volumes(march_ray(view_ray.origin, view_ray.direction * depth_per_m, frame.camera.near_m / depth_per_m,
                            load_surface_depth(pixel) / depth_per_m, blue_noise(pixel, NOISE_MARCH)));

    imageStore(new_light, pixel, vec4(storable(light_and_weight.rgb * pre_exposure()), light_and_weight.a));
    float depth_m = distance_sum_m * depth_per_m / max(1.0 - transmittance, 1e-6);
    imageStore(new_media, pixel, vec4(transmittance, counts_steps != 0u ? float(march_step_count) : depth_m, 0, 0));
}
