#version 460
/* Lights the smoke in front of each pixel and lays it over the picture. */
#include "gpu/dispatch.glsl"

#include "render/light/lights.glsl"
#include "render/sky/sky.glsl"
#include "render/surface/surface.glsl"
#include "render/volume/march.glsl"
#include "render/volume/shadows.glsl"

uniform view_block {
    uint counts_steps; /* the media image then holds that in place of depth */
};
uniform sampler2D color;
uniform sampler2DArray blockers;
uniform writeonly image2D sum, new_media;

const float OPAQUE_TRANSMITTANCE = 0.002;
/* With more lights, each sample takes this many of them, in turn. */
const uint MOST_LIGHTS_A_STEP = 12u;

/* The ray, and what it has gathered. */
vec3 view_direction, nits;
vec2 texel_jitter;
float transmittance, distance_sum_m, light_turn;

/* The current sample's sums over its volumes. The last two are weighted by extinction. */
vec3 scattering;
float anisotropy_sum;
vec2 surroundings;

float henyey_greenstein(float cosine, float anisotropy) {
    float inverse = inversesqrt(1.0 + anisotropy * (anisotropy - 2.0 * cosine));
    return (1.0 - anisotropy * anisotropy) / (4.0 * PI) * inverse * inverse * inverse;
}

void add_medium(brume_gpu_volume volume, vec3 position, float extinction_per_m) {
    scattering += extinction_per_m * volume.albedo;
    anisotropy_sum += extinction_per_m * volume.anisotropy;
    if (sky.lights_scene != 0u)
        surroundings += surrounding_optical_depth(volume, position);
}

/* Each further scattering is taken to carry light deeper, at a loss, after Wrenninge, Kulla and
 * Lundqvist, "Oz: The Great and Volumetric", 2013. */
const float DEEPER_BY = 0.4, KEPT_SHARE = 0.75;

vec3 scattered_again(vec3 albedo, float optical_depth) {
    vec3 weight = vec3(1), total = vec3(0);
    /* Thin smoke lets its light out before it can scatter again. */
    float caught = 1.0 - exp(-surroundings.x);
    for (uint i = 0u; i < march.extra_scatterings; i++) {
        weight *= KEPT_SHARE * caught * albedo;
        optical_depth *= DEEPER_BY;
        total += weight * exp(-optical_depth);
    }
    return total / (4.0 * PI);
}

/* Scattering again gives back part of the sky that the smoke hides, more so if it is white. */
vec3 light_from_sky(vec3 albedo) {
    float direct = mean_transmittance(surroundings);
    if (march.extra_scatterings == 0u)
        return sky.mean_nits * direct;
    return sky.mean_nits *
           mix(vec3(direct), vec3(mean_transmittance(0.15 * surroundings)), albedo * albedo);
}

vec3 light_from(uint index, vec3 position, vec3 albedo, float anisotropy) {
    incoming_light light = light_at(index, position);
    float phase = henyey_greenstein(dot(light.to_light, view_direction), anisotropy);
    if (!has_volume_shadow(index))
        return light.lux * phase;
    vec3 point = to_shadow_map(index, position);
    if (textureLod(blockers, vec3(point.xy + texel_jitter, index), 0.0).r < point.z)
        return vec3(0);
    float optical_depth = volume_optical_depth(index, point);
    return light.lux * (phase * exp(-optical_depth) + scattered_again(albedo, optical_depth));
}

vec3 light_at_sample(vec3 position, vec3 albedo, float anisotropy) {
    uint stride = (light_counts.all + MOST_LIGHTS_A_STEP - 1u) / MOST_LIGHTS_A_STEP;
    light_turn = fract(light_turn + 0.618034);
    vec3 total = vec3(0);
    for (uint i = uint(light_turn * float(stride)); i < light_counts.all; i += stride)
        total += light_from(i, position, albedo, anisotropy);
    total *= float(stride);
    return sky.lights_scene != 0u ? total + light_from_sky(albedo) : total;
}

bool take_step(vec3 position, float distance_m, float step_m, float extinction_per_m) {
    vec3 albedo = scattering / extinction_per_m;
    float optical_depth = extinction_per_m * step_m;
    float stopped =
        transmittance * (optical_depth < 1e-3 ? optical_depth : 1.0 - exp(-optical_depth));
    /* What is left of an opaque ray ends here too, so that no light is lost. */
    stopped = transmittance - stopped < OPAQUE_TRANSMITTANCE ? transmittance : stopped;
    nits += stopped * albedo * light_at_sample(position, albedo, anisotropy_sum / extinction_per_m);
    distance_sum_m += stopped * distance_m;
    transmittance -= stopped;
    scattering = vec3(0);
    anisotropy_sum = 0.0;
    surroundings = vec2(0);
    return transmittance > 0.0;
}

void main() {
    ivec2 pixel = thread_pixel();
    if (!is_in_picture(pixel))
        return;
    camera_ray ray = ray_through(frame.camera, pixel);
    float metres_per_depth = length(ray.direction);
    view_direction = ray.direction / metres_per_depth;
    texel_jitter = (blue_noise_pair(pixel, NOISE_SHADOW) - 0.5) / vec2(textureSize(blockers, 0).xy);
    light_turn = blue_noise(pixel, NOISE_BOUNCE);
    nits = scattering = vec3(0);
    surroundings = vec2(0);
    distance_sum_m = anisotropy_sum = 0.0;
    transmittance = 1.0;
    march_volumes(march_ray(ray.origin, view_direction, frame.camera.near_m * metres_per_depth,
                            load_surface_depth(pixel) * metres_per_depth,
                            blue_noise(pixel, NOISE_MARCH)));

    vec4 behind = texelFetch(color, pixel, 0);
    imageStore(sum, pixel,
               vec4(storable(behind.rgb * transmittance + nits * pre_exposure()),
                    1.0 - (1.0 - behind.a) * transmittance));
    float depth_m = distance_sum_m / (max(1.0 - transmittance, 1e-6) * metres_per_depth);
    imageStore(new_media, pixel,
               vec4(transmittance, counts_steps != 0u ? float(march_step_count) : depth_m, 0, 0));
}
