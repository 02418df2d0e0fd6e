/* Water from within: the medium, the scene in it, and the underside of the surface. */
#include "render/water/behind.glsl"

/* Of the suns and the sky. */
struct light_within {
    vec3 source; /* the nits of an endless level ray just under the surface */
    vec3 lux;    /* on the surface */
    bed_light bed;
};

void add_sun_within(uint sun, vec3 origin, vec3 direction, float length_m, water_medium medium,
                    inout light_within sum) {
    arriving_light light = light_at(sun, vec3(origin.x, water.level_relative, origin.z), 0.0, 0.0);
    vec3 lux = light.lux * exp(-light.smoke_depth), way = way_under_water(light.to_light);
    if (light.to_light.y <= 0.0 || !light_has(sun, 1u << BRUME_USE_SURFACES))
        return;
    sum.lux += lux * light.to_light.y;
    add_sun_on_bed(sum.bed, medium, sun, light.to_light, lux);
    /* One point of the ray stands for all, which gives shafts of light. */
    float free_m = blue_noise(thread_pixel(), NOISE_MARCH) *
                   min(length_m, 1.5 / (mean_of(medium.extinction) + 0.02));
    vec3 position = origin + free_m * direction;
    float shafts = caustics_at(position, way, max(water.level_relative - position.y, 0.0));
    float phase = schlick_phase(-dot(way, direction), anisotropy_under(light.to_light.y));
    vec3 entered = lux * light.to_light.y * (1.0 - reflected_share(light.to_light.y, water.ior));
    sum.source += entered * medium.albedo * unshadowed_within(sun, position) *
                  (mix(1.0, shafts, 0.4) * phase / -way.y);
}

/* Light falls off with depth, so a ray that rises finds more of it as it goes. */
vec3 scattered_along(vec3 source, water_medium medium, float depth_m, float rise, float length_m) {
    float rate = 1.0 - 0.95 * rise;
    return source * exp(-medium.extinction * water.depth_scale_down * depth_m) *
           (1.0 - exp(-medium.extinction * (rate * length_m))) / rate;
}

vec3 suns_through_surface(vec3 direction, float roughness) {
    vec3 nits = vec3(0);
    float alpha = max(0.3 * roughness * roughness, 0.02);
    for (uint sun = 0u; sun < light_counts.suns; sun++) {
        vec3 to_sun = -lights.at[sun].direction;
        if (dot(to_sun, direction) > 0.0)
            nits += lights.at[sun].intensity * facet_density(to_sun, direction, alpha);
    }
    return nits;
}

/* The whole sky shows in a window overhead. Around that, the surface mirrors the deep. */
vec3 underside_nits(ivec2 pixel, water_pixel found, scene_behind behind, vec3 deep, vec3 lux) {
    surface_point point = water_point(pixel, found);
    float mirrored = reflected_share(dot(point.normal, point.to_eye), 1.0 / water.ior);
    vec3 outside = vec3(0);
    if (mirrored < 1.0) {
        vec3 way = refract(-point.to_eye, point.normal, water.ior);
        way = normalize(vec3(way.x, abs(way.y) + 1e-6, way.z));
        outside = behind.exists ? behind.nits
                                : sky_on_gloss(way, 0.5 * found.roughness) +
                                      suns_through_surface(way, found.roughness);
    }
    vec3 clear = mix(outside / leaving_share(), deep, mirrored);
    return mix(clear, (1.0 - 0.7 * water.foam_color) * lux / PI, found.foam);
}

vec3 water_from_below(ivec2 pixel, water_pixel found) {
    camera_ray ray = ray_through(frame.camera, pixel);
    vec3 direction = normalize(ray.direction), sky_lux = sky_lux_on_water();
    water_medium medium = medium_of(found.shoreline, 0.0);
    scene_behind behind = load_behind(pixel);
    float length_m =
        min(min(found.depth_m, load_surface_depth(pixel)), HORIZON_M) * length(ray.direction);
    float bed_depth_m = clamp(water.level_relative - behind.position.y, 0.0, HORIZON_M);

    light_within light = light_within(
        vec3(0), sky_lux, begin_bed_light(behind.position, bed_depth_m, medium, sky_lux));
    for (uint sun = 0u; sun < light_counts.suns; sun++)
        add_sun_within(sun, ray.origin, direction, length_m, medium, light);
    if (behind.exists)
        add_submerged_lamps(light.bed, medium, pixel);
    /* Light that has lost its way is brighter from above than from below. */
    vec3 upwelling = light.lux * sky_entering_share() * deep_reflectance(medium.albedo) / PI;
    vec3 source = light.source + upwelling * (2.4 + 0.8 * direction.y);

    vec3 end = found.depth_m < FAR_AWAY
                   ? underside_nits(pixel, found, behind, 1.5 * upwelling, light.lux)
                   : submerged_nits(behind, light.bed, medium);
    float depth_m = max(water.level_relative - ray.origin.y, 0.0);
    return end * exp(-medium.extinction * (water.depth_scale_up * length_m)) +
           scattered_along(source, medium, depth_m, direction.y, length_m);
}
