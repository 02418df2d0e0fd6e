/* Water for the reference: a rough dielectric over a medium. Paths follow the waves exactly. Rays
 * to the suns cross the surface as if it were flat, and those to lamps go straight. */
#ifndef BRUME_WATER_TRACED_GLSL
#define BRUME_WATER_TRACED_GLSL

#include "render/path/path.glsl"
#include "render/path/tracking.glsl"
#include "render/water/detail.glsl"
#include "render/water/optics.glsl"

brume_path_water wading;
bool is_at_interface = false, links_from_water = false;

/* The camera's own crossing has been found already, with its foam. */
float distance_to_water(brume_path_state path, bool is_first, float reach_m) {
    if (!is_first)
        return trace_sea(path.origin, path.direction, reach_m,
                         wading.is_submerged != 0u ? -1.0 : 1.0);
    float depth_m = load_water(thread_pixel()).depth_m;
    float distance_m = (depth_m - dot(path.origin, frame.camera.forward)) /
                       dot(path.direction, frame.camera.forward);
    return depth_m < FAR_AWAY && distance_m < reach_m ? max(distance_m, 0.0) : FAR_AWAY;
}

float water_anisotropy() {
    return anisotropy_under(light_counts.suns > 0u ? -lights.at[0].direction.y : 0.5);
}

/* One rate of collisions serves all three colours, and the weight makes up the differences. */
bool scatters_in_water(inout brume_path_state path, inout float length_m, out scatterer at) {
    water_medium medium = medium_of(wading.shoreline, 0.0);
    vec3 scattering = medium.albedo * medium.extinction;
    float per_m = min(largest(scattering), smallest(medium.extinction));
    float free_m = per_m > 0.0 ? next_optical_depth() / per_m : FAR_AWAY;
    bool scatters = free_m < length_m;
    length_m = min(length_m, free_m);
    path.weight *= length_m < FAR_AWAY ? exp((per_m - medium.extinction) * length_m) : vec3(0);
    at = medium_scatterer(path.origin + length_m * path.direction, -path.direction,
                          scattering / max(per_m, 1e-20), vec3(water_anisotropy(), 0, 0),
                          BRUME_USE_VOLUMES);
    return scatters;
}

scatterer meet_water(brume_path_state path, bool is_first, float distance_m) {
    vec3 position = path.origin + distance_m * path.direction;
    water_pixel found = load_water(thread_pixel());
    if (!is_first) {
        float footprint_m = pixel_width_m(frame.camera, length(position));
        sea_detail detail = detail_at(survey_sea(position.xz), position.xz, footprint_m);
        found.normal = normal_of_slope(detail.slope);
        found.roughness = roughness_of(detail);
        found.foam = 0.0;
    }
    float side = wading.is_submerged != 0u ? -1.0 : 1.0;
    surface_point point =
        surface_point(position, -path.direction, 0.0, side * UP,
                      facing_normal(side * found.normal, -path.direction),
                      1e-5 * largest(abs(position)) + 2e-3 * waves.height_m, 0.0, WATER_ID);
    surface_material material = water_material(found.roughness);
    is_at_interface = next_pair().x >= found.foam || side < 0.0;
    if (!is_at_interface)
        material = surface_material(water.foam_color, 0.0, 1.0, vec3(0), 0.0, 1.0, 0.0, false);
    wading.crossings++;
    return surface_scatterer(point, material);
}

/* Picks a facet, and there either reflects or refracts. No light is sampled the same way. */
void cross_interface(inout brume_path_state path, scatterer at) {
    float ratio = wading.is_submerged != 0u ? 1.0 / water.ior : water.ior;
    mat3 basis = basis_around(at.point.normal);
    vec3 facet =
        basis * sample_visible_facet(at.point.to_eye * basis, alpha_of(at.material), next_pair());
    bool passes = next_pair().x >= reflected_share(dot(facet, at.point.to_eye), ratio);
    vec3 outwards = passes ? -at.point.geometric_normal : at.point.geometric_normal;
    path.direction =
        passes ? refract(path.direction, facet, 1.0 / ratio) : reflect(path.direction, facet);
    /* A ray that heads back into the surface would meet the next wave, at a grazing angle. */
    path.direction.y = outwards.y * max(abs(path.direction.y), 1e-4);
    path.origin = at.point.position + outwards * at.point.error_m;
    path.scattered_at = path.origin;
    path.weight /= passes ? ratio * ratio : 1.0;
    path.density = FAR_AWAY;
    wading.is_submerged ^= uint(passes);
}

connection reach_sun_from_water(scatterer at, light_sample light, float depth_m) {
    float cosine = light.direction.y;
    if (cosine <= 0.0)
        return NO_CONNECTION;
    light.direction = -refract(-light.direction, UP, 1.0 / water.ior);
    light.distance_m = max(depth_m, 1e-3) / light.direction.y;
    light.lux *= (1.0 - reflected_share(cosine, water.ior)) * cosine / light.direction.y *
                 exp(-medium_of(wading.shoreline, 0.0).extinction * light.distance_m);
    return connect(at, light);
}

connection reach_light_by_water(scatterer at, light_sample light) {
    links_from_water = wading.is_submerged != 0u;
    float depth_m = water.level_relative - at.point.position.y;
    bool crosses = (light.direction.y * light.distance_m < depth_m) != links_from_water;
    /* Paths themselves find the sky and the emitters across the surface. */
    if (is_at_interface ? links_from_water || light.light == BRUME_NONE
                        : crosses && light.light == BRUME_NONE)
        return NO_CONNECTION;
    if (links_from_water && is_sun(light.light))
        return reach_sun_from_water(at, light, depth_m);
    float to_level_m = min(abs(depth_m / (abs(light.direction.y) + 1e-9)), light.distance_m);
    float wet_m = links_from_water ? (crosses ? to_level_m : light.distance_m)
                                   : (crosses ? light.distance_m - to_level_m : 0.0);
    light.lux *= exp(-medium_of(wading.shoreline, 0.0).extinction * wet_m) *
                 (crosses ? 1.0 - reflected_share(abs(light.direction.y), water.ior) : 1.0);
    return connect(at, light);
}

/* A ray to a sun goes on from the surface. */
bool leaves_water(inout connection link) {
    if (!links_from_water || !is_sun(link.light) || link.distance_m >= FAR_AWAY)
        return false;
    link.origin += link.distance_m * link.direction;
    link.direction = normalize(refract(link.direction, -UP, water.ior) + 1e-6 * UP);
    link.distance_m = FAR_AWAY;
    return true;
}

#endif
