/* The light that smoke at a point sends to the camera, per unit of what it stops. */
#include "render/light/arriving.glsl"
#include "render/light/lottery.glsl"
#include "render/sky/sky.glsl"
#include "render/volume/strata.glsl"
#include "render/volume/volumes.glsl"

struct smoke_material {
    vec3 first_albedo, second_albedo; /* each times its share */
    vec3 first_lobes, second_lobes;
    /* Light that has scattered before adds gain * exp(-fading * optical depth) to the phase. */
    vec3 diffuse_gain, diffuse_fading;
};

float phase_of(vec3 lobes, float cosine, float directness) {
    float first = henyey_greenstein(cosine, lobes.x * directness);
    return lobes.z > 0.0 ? mix(first, henyey_greenstein(cosine, lobes.y * directness), lobes.z)
                         : first;
}

/* A thick slab reflects H(in) H(out) times its single scattering (Chandrasekhar), and what has
 * scattered fades with depth as in diffusion. Light that soon escapes a thin cloud counts as
 * absorbed. */
void estimate_diffusion(inout smoke_material material, vec3 lobes, float surrounding_depth,
                        float strength) {
    float anisotropy = max(mix(lobes.x, lobes.y, lobes.z), 0.0);
    float escape = 1.0 / (1.0 + 0.5 * surrounding_depth * (1.0 - 0.5 * anisotropy));
    vec3 albedo = material.first_albedo + material.second_albedo;
    vec3 loss = sqrt(max(1.0 - albedo * (1.0 - escape * escape), 1e-4));
    vec3 h = 2.2 / (1.0 + 1.2 * loss);
    material.diffuse_gain = albedo * strength *
                            (0.5 * (1.0 + loss) * (h * h - 1.0) + anisotropy * (1.0 - loss)) /
                            (4.0 * PI);
    material.diffuse_fading = loss * (1.0 - 0.5 * anisotropy);
}

/* Returns the share of the ambient light that it scatters. Scattering again gives back part of what
 * the smoke hides. */
vec3 find_smoke(volume_pair pair, vec3 position, out smoke_material material) {
    uint first = pair.volumes.x, second = pair.volumes.y;
    bool is_mixed = WITH(MANY_VOLUMES) && pair.second_share > 0.0;
    material = smoke_material(albedo_at(first, position) * (1.0 - pair.second_share),
                              is_mixed ? albedo_at(second, position) * pair.second_share : vec3(0),
                              volumes.at[first].lobes, volumes.at[second].lobes, vec3(0), vec3(0));
    if (sky.lights_scene == 0u)
        return vec3(0);
    vec2 surroundings = surrounding_optical_depth(first, position);
    if (is_mixed)
        surroundings += surrounding_optical_depth(second, position);
    float strength = march.scatters_again != 0u ? volumes.at[first].multiple_scattering : 0.0;
    estimate_diffusion(material, material.first_lobes, surroundings.x, strength);
    vec3 albedo = material.first_albedo + material.second_albedo;
    return albedo * mix(vec3(mean_transmittance(surroundings)),
                        vec3(mean_transmittance(0.1 * surroundings)), strength * albedo * albedo);
}

vec3 scattered_share(smoke_material material, arriving_light light, vec3 direction) {
    float cosine = dot(light.to_light, direction);
    vec3 once = material.first_albedo * phase_of(material.first_lobes, cosine, light.directness);
    if (WITH(MANY_VOLUMES))
        once += material.second_albedo * phase_of(material.second_lobes, cosine, light.directness);
    once *= exp(-light.smoke_depth);
    return sky.lights_scene != 0u
               ? once + material.diffuse_gain * exp(-material.diffuse_fading * light.smoke_depth)
               : once;
}

/* Smoke keeps little history, and the lamp that seems brightest is often deep in its shadow. */
const float NOISE_OF_SMOKE = 8.0;

vec3 light_in_smoke(ivec2 pixel, float depth_m, volume_pair pair, vec3 ambient_nits, vec3 random) {
    camera_ray ray = ray_through(frame.camera, pixel);
    vec3 position = ray.origin + depth_m * ray.direction, direction = normalize(ray.direction);
    float footprint_m = pixel_width_m(frame.camera, depth_m);
    smoke_material material;
    vec3 nits = ambient_nits * find_smoke(pair, position, material);
    light_cursor cursor = find_lights(pixel, depth_m, BRUME_USE_VOLUMES);
    bool in_step = subgroupAllEqual(cursor.first_entry);
    light_lottery lottery = begin_lottery(
        cursor, position,
        response_of_medium(NOISE_OF_SMOKE * largest(material.first_albedo + material.second_albedo),
                           material.first_lobes.x, direction),
        vec2(random.x, fract(13.0 * random.y)));
    float factor;
    for (uint index; draw_light(lottery, in_step, index, factor);) {
        if (factor == 0.0 || (WITH(MANY_VOLUMES) && (lights.at[index].touched_volumes &
                                                     (1u << pair.volumes.x % 32u)) == 0u))
            continue;
        arriving_light light = light_at(index, position, footprint_m, 4.0 * footprint_m);
        if (largest(light.lux) > 0.0)
            nits += factor * light.lux * scattered_share(material, light, direction) *
                    shadow_in_medium(index, position, random);
    }
    return nits;
}
