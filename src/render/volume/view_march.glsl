/* Samples the density at every step of each pixel's ray. Light is far dearer and changes less, so
 * this only picks the points that will be lit. Fire needs no light, and is summed here. */

#include "base/debug_views.h"
#include "render/fog/fog.glsl"
#include "render/surface/surface.glsl"
#include "render/transparency/transmittance.glsl"
#include "render/volume/march.glsl"
#include "render/volume/strata.glsl"

uniform view_block {
    brume_uvec2_buffer previous_media; /* may be 0 */
    brume_uvec2_output new_media;
    brume_float_output new_depths;
    brume_uint_output new_pairs;
    uint view;
};
uniform writeonly image2D new_glow;

const float OPAQUE_DEPTH = 6.2;

ivec2 marched_pixel;
march_ray ray;
float deepest_m; /* of the steps that found something */
float metres_per_depth, optical_depth, reactivity_sum, pixel_random;
vec3 glow;
float glow_reactivity;
vec2 fog_span_m, fog_depths; /* planar depths, and the optical depths before them */

/* The current stratum. */
uint stratum, picked_pair;
float stratum_filled, stratum_room, stratum_random, picked_depth_m;

/* The current step. */
uvec2 step_volumes;
float strongest_per_m, others_per_m, step_random;
vec3 step_glow;
uint glowing_volume;

/* Reservoir sampling. Stretching the random number makes it good for the next choice. */
bool picks(inout float random, float weight, float total) {
    float place = random * total;
    bool is_picked = place <= weight;
    random =
        min((is_picked ? place : place - weight) / max(is_picked ? weight : total - weight, 1e-37),
            0.9999);
    return is_picked;
}

/* History may trail by this much unnoticed. */
float harmless_trail_m(uint volume, float depth_m) {
    return max(3.0 * pixel_width_m(frame.camera, depth_m), 2.0 * volumes.at[volume].voxel_m);
}

float reactivity_of(uint volume, float depth_m) {
    float travel_m = volumes.at[volume].travel_m;
    return travel_m / (travel_m + harmless_trail_m(volume, depth_m));
}

void add_medium(uint volume, float value, float extinction_per_m) {
    if (WITH(GLOW) && volumes.at[volume].first_glow != BRUME_NONE) {
        step_glow += glow_of(volume, value);
        glowing_volume = volume;
    }
    if (!WITH(MANY_VOLUMES) || extinction_per_m == 0.0)
        return;
    bool is_strongest = extinction_per_m > strongest_per_m;
    uint other = is_strongest ? step_volumes.x : volume;
    float other_per_m = min(extinction_per_m, strongest_per_m);
    step_volumes.x = is_strongest ? volume : step_volumes.x;
    strongest_per_m = max(extinction_per_m, strongest_per_m);
    others_per_m += other_per_m;
    if (other_per_m > 0.0 && picks(step_random, other_per_m, others_per_m))
        step_volumes.y = other;
}

void end_stratum() {
    uint index = index_of_point(marched_pixel, stratum);
    float depth_m = clamp(picked_depth_m, ray.start, ray.end);
    new_depths.at[index] = depth_m;
    if (WITH(MANY_VOLUMES)) {
        new_pairs.at[index] = picked_pair;
        reactivity_sum += exp(-stratum_start(stratum)) * stratum_filled *
                          reactivity_of(unpack_pair(picked_pair).volumes.x, depth_m);
    }
    stratum++;
    stratum_filled = 0.0;
    /* Stretching uses up a random number's bits, so each stratum starts with a fresh one. */
    stratum_random = fract(pixel_random + 0.618034 * float(stratum));
    stratum_room = stratum + 1u < BRUME_STRATA
                       ? stratum_start(stratum + 1u) - stratum_start(stratum)
                       : FAR_AWAY;
}

/* A dense step may fill several strata, whose points are then spread along it. */
void fill_strata(float depth_m, float step_depth_m, float step_optical_depth) {
    float metres_per_rest = step_depth_m / step_optical_depth;
    for (float rest = step_optical_depth; rest > 0.0;) {
        float part = min(rest, stratum_room);
        rest -= part;
        stratum_room -= part;
        stratum_filled += part;
        if (picks(stratum_random, part, stratum_filled)) {
            picked_depth_m = depth_m + 0.5 * step_depth_m - (rest + 0.5 * part) * metres_per_rest;
            if (WITH(MANY_VOLUMES))
                picked_pair = pack_pair(
                    volume_pair(step_volumes, others_per_m / (others_per_m + strongest_per_m)),
                    step_random);
        }
        if (stratum_room <= 0.0)
            end_stratum();
    }
}

/* Fog is smooth, so two looks at it serve many steps. */
float passed_by_fog_nearby(float depth_m) {
    if (fog_count == 0u)
        return 1.0;
    if (depth_m > fog_span_m.y) {
        fog_span_m = depth_m * vec2(1, frame.pre_exposed != 0u ? 1.5 : 1.1) + vec2(0, 1e-9);
        [[dont_unroll]] for (int end = 0; end < 2; end++) fog_depths =
            vec2(fog_depths.y, fog_depth_before(camera_ray(ray.origin, ray.direction),
                                                end == 0 ? fog_span_m.x : fog_span_m.y));
    }
    return exp(
        -mix(fog_depths.x, fog_depths.y, (depth_m - fog_span_m.x) / (fog_span_m.y - fog_span_m.x)));
}

void add_glow(float depth_m, float step_m, float step_optical_depth) {
    float shown_m =
        step_m * exp(-optical_depth) *
        (step_optical_depth > 1e-6 ? stopped_share(step_optical_depth) / step_optical_depth : 1.0);
    glow += step_glow * shown_m * passed_by_layers(marched_pixel, depth_m) *
            passed_by_fog_nearby(depth_m);
    glow_reactivity = max(glow_reactivity, reactivity_of(glowing_volume, depth_m));
}

/* What lies behind thick smoke hardly shows, unless it burns. But a step that is thick itself must
 * not grow, or it could leap out of a thin, dense sheet and leave a hole. */
float stride_after(float step_optical_depth) {
    return max(min(0.75 * optical_depth, march_stride / max(step_optical_depth, 1e-20)), 1.0);
}

float take_step(float depth_m, float step_depth_m, float extinction_per_m) {
    float step_m = step_depth_m * metres_per_depth, step_optical_depth = extinction_per_m * step_m;
    if (WITH(GLOW) && largest(step_glow) > 0.0)
        add_glow(depth_m, step_m, step_optical_depth);
    if (step_optical_depth > 1e-20)
        fill_strata(depth_m, step_depth_m, step_optical_depth);
    optical_depth += step_optical_depth;
    deepest_m = depth_m + step_depth_m;
    strongest_per_m = others_per_m = 0.0;
    step_glow = vec3(0);
    step_random = fract(step_random + 0.618034);
    return optical_depth > OPAQUE_DEPTH ? 0.0 : WITH(GLOW) ? 1.0 : stride_after(step_optical_depth);
}

void begin_ray(ivec2 pixel, float end_m) {
    camera_ray through = ray_through(frame.camera, pixel);
    ivec2 texel = thread_pixel();
    marched_pixel = pixel;
    deepest_m = 0.0;
    ray = march_ray(through.origin, through.direction, frame.camera.near_m, end_m,
                    march.step_voxels, blue_noise(texel, NOISE_MARCH),
                    WITH(ADVECTION) ? blue_noise_pair(texel, NOISE_SHUTTER).x : 0.0);
    metres_per_depth = length(through.direction);
    optical_depth = reactivity_sum = glow_reactivity = strongest_per_m = others_per_m =
        stratum_filled = picked_depth_m = 0.0;
    glow = step_glow = vec3(0);
    stratum = picked_pair = glowing_volume = 0u;
    step_volumes = uvec2(0);
    fog_span_m = fog_depths = vec2(-1);
    stratum_room = stratum_start(1u);
    stratum_random = pixel_random = blue_noise_pair(texel, NOISE_BOUNCE).x;
    step_random = blue_noise_pair(texel, NOISE_BOUNCE).y;
}

/* Smoke that leaps uncovers pixels where no volume is left to say so. The change of transmittance
 * finds them, but counts only if some volume is fast, since jitter changes it too. */
float reactivity_to_leaps(pixel_media media, pixel_media before) {
    float trails = volumes.at[march.fastest_volume].travel_m /
                   harmless_trail_m(march.fastest_volume, max(media.depth_m, before.depth_m));
    return saturate(trails - 1.0) * 4.0 * abs(media.transmittance - before.transmittance);
}

/* Where fast smoke has just been is as unlike its history as where it is. */
float find_reactivity(ivec2 pixel, pixel_media media) {
    float smoke = WITH(MANY_VOLUMES) ? reactivity_sum / max(1.0 - media.transmittance, 1e-6)
                                     : reactivity_of(0u, media.depth_m);
    float fire = WITH(GLOW) ? glow_reactivity *
                                  saturate(8.0 * luminance(glow) * exposure.at[0].display_per_nit)
                            : 0.0;
    float present = max(smoke * saturate(8.0 * (1.0 - media.transmittance)), fire);
    if (uint64_t(previous_media) == 0ul)
        return saturate(present);
    pixel_media before = unpack_media(previous_media.at[index_of_pixel(pixel)]);
    return saturate(max(present, max(reactivity_to_leaps(media, before), 0.8 * before.reactivity)));
}

float debug_figure() {
    if (view == BRUME_VIEW_VOLUME_STEPS)
        return float(march_step_count);
    if (view == BRUME_VIEW_VOLUME_SEGMENTS || march_segment_count == 0u)
        return float(march_segment_count);
    return view == BRUME_VIEW_VOLUME_ENTRY ? march_span.x : march_span.y;
}

pixel_media march_pixel(ivec2 pixel, float end_m) {
    begin_ray(pixel, end_m);
    if (!march_volumes(0u, march.entry_count, ray) && leads_team())
        atomicOr(counters.at[0].volume_overflows, 1u);
    if (stratum_filled > 0.0)
        end_stratum();
    pixel_media media =
        pixel_media(optical_depth > OPAQUE_DEPTH ? 0.0 : exp(-optical_depth), 0.0, 0.0, stratum);
    if (stratum > 0u)
        media.depth_m = new_depths.at[index_of_point(pixel, min(stratum / 2u, 5u))];
    return media;
}

/* Gives a pixel what the latest march has found. */
void store_march(ivec2 pixel, pixel_media media) {
    for (uint i = 0u; i < media.stratum_count && pixel != marched_pixel; i++) {
        new_depths.at[index_of_point(pixel, i)] = new_depths.at[index_of_point(marched_pixel, i)];
        if (WITH(MANY_VOLUMES))
            new_pairs.at[index_of_point(pixel, i)] = new_pairs.at[index_of_point(marched_pixel, i)];
    }
    media.reactivity = find_reactivity(pixel, media);
    if (WITH(DIAGNOSIS))
        media.depth_m = debug_figure();
    new_media.at[index_of_pixel(pixel)] = pack_media(media);
    if (WITH(GLOW))
        imageStore(new_glow, pixel, vec4(storable(glow * pre_exposure()), 0));
}

/* Surfaces within this share of each other's depth have the same smoke before them. */
const float SAME_DEPTH = 0.003;

/* Of a thread's own: one, or 2x2. */
ivec2 own_pixel(uint index) {
    return WITH(QUADS) ? 2 * thread_pixel() + ivec2(index & 1u, index >> 1) : thread_pixel();
}

/* The farthest of those pixels if `side` is 1, and the nearest if it is -1. Those at one depth take
 * turns over the frames. */
uint find_extreme(uint pending, float side) {
    uint extreme = 0u;
    float most_m = -2.0 * FAR_AWAY;
    for (; WITH(QUADS) && pending != 0u; pending &= pending - 1u) {
        uint index = uint(findLSB(pending));
        float depth_m = load_surface_depth(own_pixel(index)) *
                        (index == frame.sample_index % 4u ? side + SAME_DEPTH : side);
        extreme = depth_m > most_m ? index : extreme;
        most_m = max(depth_m, most_m);
    }
    return extreme;
}

/* The farthest pixel's march serves all of a quad whose surfaces hide none of what it found. Where
 * an edge runs through or before the smoke, that of the nearest serves the rest. */
void main() {
    uint pending = 0u;
    for (uint i = 0u; i < (WITH(QUADS) ? 4u : 1u); i++)
        pending |= uint(is_in_picture(own_pixel(i))) << i;
    float side = 1.0;
    do {
        uint leader = find_extreme(pending, side);
        float end_m = pending != 0u ? load_surface_depth(own_pixel(leader)) : 0.0;
        pixel_media media = march_pixel(own_pixel(leader), end_m);
        float clear_m = side > 0.0 ? min(deepest_m, (1.0 - SAME_DEPTH) * end_m) : -FAR_AWAY;
        for (uint rest = pending; rest != 0u; rest &= rest - 1u) {
            uint index = uint(findLSB(rest));
            if (index != leader && load_surface_depth(own_pixel(index)) < clear_m)
                continue;
            store_march(own_pixel(index), media);
            pending ^= 1u << index;
        }
        side = -1.0;
    } while (WITH(QUADS) && team_or(pending) != 0u);
}
