#version 460
/* One step of each pixel's unbiased path. The opaque surface, or the sky, that the camera sees
 * comes from the rasteriser; everything before and after it is traced. */
#include "gpu/dispatch.glsl"

#include "render/path/path.glsl"
#include "render/path/tracking.glsl"
#include "render/sky/air.glsl"
#include "render/surface/surface.glsl"
#include "render/water/traced.glsl"

uniform reference_block {
    brume_reference_path_output states;
    uint step_index;
};
uniform sampler2D seen; /* what that surface emits, or the sky */
uniform writeonly image2D picture;

float alpha, first_depth_m;

float passed_by_media(connection link) {
    if (!WITH(MEDIA) ||
        (link.light != BRUME_NONE && light_has(link.light, BRUME_LIGHT_PIERCES_MEDIA)))
        return 1.0;
    return transmittance_along(link.origin, link.direction, link.distance_m);
}

connection reach_light(scatterer at, light_sample light) {
    return WITH(WATER) ? reach_light_by_water(at, light) : connect(at, light);
}

void go_on(inout brume_path_state path, scatterer at) {
    if (WITH(WATER) && is_at_interface)
        cross_interface(path, at);
    else
        scatter(path, at);
}

bool bends(inout connection link) {
    return WITH(WATER) && leaves_water(link);
}

bool is_from_camera(brume_path_state path) {
    return path.scatterings == 0u && wading.crossings == 0u;
}

float distance_to_seen(brume_path_state path) {
    float depth_m = load_surface_depth(thread_pixel()) - dot(path.origin, frame.camera.forward);
    return clamp(depth_m / dot(path.direction, frame.camera.forward), 0.0, FAR_AWAY);
}

bool meet_seen(inout brume_path_state path, out scatterer at) {
    vec4 color = texelFetch(seen, thread_pixel(), 0);
    found_nits += path.weight * color.rgb / pre_exposure();
    alpha -= mean_of(path.weight) * (1.0 - color.a);
    surface_point point;
    surface_material material = load_surface_material(thread_pixel());
    if (!load_surface_point(thread_pixel(), point) || material.unlit)
        path.weight = vec3(0);
    at = surface_scatterer(point, material);
    return is_alive(path);
}

/* Fire counts as an emitter: the camera sees it even where it lights nothing. */
bool shows_fire(brume_path_state path) {
    uint muted = path.scatterings == 0u ? frame.muted_emitters : frame.muted_lights;
    return (muted & 1u) == 0u && (path.scatterings == 0u || sky.lights_scene != 0u);
}

bool scatters_on_way(inout brume_path_state path, bool is_sky_light, inout float length_m,
                     out scatterer at) {
    if (WITH(WATER) && wading.is_submerged != 0u)
        return scatters_in_water(path, length_m, at);
    bool scatters =
        WITH(MEDIA) && scatters_in_media(path.origin, path.direction, is_sky_light, length_m, at);
    if (shows_fire(path))
        found_nits += path.weight * glow_along(path.origin, path.direction, length_m);
    return scatters;
}

/* The last ray of a path still has to cross the surface to find its light. */
bool ends_on_water(inout brume_path_state path, bool is_first, float length_m, out scatterer at) {
    at = meet_water(path, is_first, length_m);
    if (!is_at_interface || path.scatterings < tracing.most_scatterings)
        return true;
    cross_interface(path, at);
    return false;
}

bool end_segment(inout brume_path_state path, ray_hit hit, out scatterer at) {
    bool is_missed = hit.instance == BRUME_NONE, is_first = is_from_camera(path);
    float length_m = is_missed && is_first ? distance_to_seen(path) : hit.distance;
    float water_m = WITH(WATER) ? distance_to_water(path, is_first, length_m) : FAR_AWAY;
    bool meets_water = water_m < FAR_AWAY;
    length_m = min(length_m, water_m);
    bool in_medium = scatters_on_way(path, is_missed && !is_first && !meets_water, length_m, at);
    if (is_first)
        first_depth_m = length_m < FAR_AWAY
                            ? dot(path.origin + length_m * path.direction, frame.camera.forward)
                            : FAR_AWAY;
    if (in_medium)
        return true;
    if (meets_water)
        return ends_on_water(path, is_first, length_m, at);
    /* Water shows the sky even where that lights nothing. */
    if (WITH(WATER) && is_missed && !is_first && path.scatterings == 0u && sky.lights_scene == 0u)
        found_nits += path.weight * sky_towards(path.direction);
    return is_missed && is_first ? meet_seen(path, at) : meet_scene(path, hit, 0.0, at);
}

brume_path_water begin_wading(ivec2 pixel) {
    if (!WITH(WATER))
        return brume_path_water(0u, 0u, 0.0, 0.0);
    water_pixel found = load_water(pixel);
    return brume_path_water(uint(found.is_submerged), 0u, found.shoreline, 0.0);
}

brume_reference_path begin_at_camera(ivec2 pixel) {
    camera_ray ray = ray_through(frame.camera, pixel);
    vec3 origin =
        ray.origin + (frame.camera.orthographic != 0u ? 0.0 : frame.camera.near_m) * ray.direction;
    return brume_reference_path(
        brume_path_state(origin, normalize(ray.direction), vec3(1), origin, FAR_AWAY, 0.0, 0u),
        vec3(0), 1.0, FAR_AWAY, begin_wading(pixel));
}

void main() {
    ivec2 pixel = thread_pixel();
    if (!is_in_picture(pixel))
        return;
    brume_reference_path state = begin_at_camera(pixel);
    if (step_index > 0u)
        state = states.at[index_of_pixel(pixel)];
    if (!is_alive(state.path))
        return;
    uint seed = hash(index_of_pixel(pixel) + hash(frame.seed));
    begin_sequence(seed + step_index, frame.sample_index);
    tracking_bits = hash(sequence_seed + hash(frame.sample_index));
    shutter_moment = blue_noise(pixel, NOISE_SHUTTER);
    alpha = state.alpha;
    first_depth_m = state.first_depth_m;

    wading = state.wading;
    seeks_layers = is_from_camera(state.path);
    /* A layer that lies on an opaque surface, as a decal does, counts as in front of it. */
    float reach_m = !seeks_layers ? FAR_AWAY
                    : WITH(HOLES) ? 1.00001 * distance_to_seen(state.path)
                                  : 0.0;
    advance_path(state.path, reach_m, pixel);
    state.nits += found_nits + sampled_nits;
    states.at[index_of_pixel(pixel)] =
        brume_reference_path(state.path, state.nits, alpha, first_depth_m, wading);
    vec3 nits = first_depth_m < FAR_AWAY
                    ? through_air(pixel, first_depth_m, state.nits, vec3(saturate(alpha)))
                    : state.nits;
    imageStore(picture, pixel, vec4(storable(nits * pre_exposure()), alpha));
}
