/* Reading the lights' shadow maps of surfaces. */
#ifndef BRUME_OPAQUE_SHADOWS_GLSL
#define BRUME_OPAQUE_SHADOWS_GLSL

#include "render/light/lights.glsl"
#include "render/shadow/shadow_layout.h"
#include "render/surface/packing.glsl"

uniform opaque_shadows_block {
    brume_gpu_shadow_map_buffer shadow_maps;
    brume_float_buffer shadow_depths;
    brume_shadow_tint_buffer shadow_tints; /* 0 if nothing is see-through */
    uint atlas_side;
};

/* A sun's cascades blend over this share of their width, by `random`. BRUME_NONE if it has no map
 * there. */
const float CASCADE_BLEND = 0.06;

uint choose_map(uint light, vec3 position, float random) {
    uint first = lights.at[light].first_map, count = lights.at[light].map_count;
    if (count == 0u)
        return BRUME_NONE;
    if (!is_sun(light)) {
        vec3 away = position - lights.at[light].position_relative, size = abs(away);
        uint axis = size.x >= max(size.y, size.z) ? 0u : size.y >= size.z ? 1u : 2u;
        return count == 1u ? first
                           : first + 2u * axis +
                                 uint((axis == 0u   ? away.x
                                       : axis == 1u ? away.y
                                                    : away.z) < 0.0);
    }
    for (uint map = first; map < first + count; map++) {
        vec2 offset = abs(transform_point(shadow_maps.at[map].map_from_relative, position).xy);
        float blend = map + 1u < first + count ? CASCADE_BLEND * random : 0.0;
        if (max(offset.x, offset.y) <
            float(shadow_maps.at[map].side) * (0.5 - blend) - float(BRUME_SHADOW_RIM))
            return map;
    }
    return BRUME_NONE;
}

/* Texels from the map's corner, and nearness. */
vec3 place_in_map(brume_gpu_shadow_map map, vec3 position) {
    vec3 place = transform_point(map.map_from_relative, position);
    if (map.near_m > 0.0)
        place = vec3(place.xy, map.near_m) / max(place.z, map.near_m);
    float reach = 0.5 * float(map.side) - 2.0;
    return vec3(clamp(place.xy, -reach, reach) + 0.5 * float(map.side), place.z);
}

uvec2 atlas_texel(brume_gpu_shadow_map map, ivec2 texel) {
    return uvec2(map.corner & 0xffffu, map.corner >> 16) +
           ((uvec2(texel) + uvec2(map.scroll, map.scroll >> 16)) & (map.side - 1u));
}

/* An empty texel holds 0, and shadows nothing however far it is. */
float is_unblocked(brume_gpu_shadow_map map, ivec2 texel, float nearness) {
    uvec2 at = atlas_texel(map, texel);
    return float(max(nearness, 0.0) >= shadow_depths.at[at.y * atlas_side + at.x]);
}

/* Layers are taken to be alike and evenly spaced, which is exact behind them all. */
vec3 tint_at(brume_gpu_shadow_map map, ivec2 texel, float nearness) {
    uvec2 at = atlas_texel(map, texel) / 2u;
    brume_shadow_tint tint = shadow_tints.at[at.y * (atlas_side / 2u) + at.x];
    vec4 values = vec4(unpackHalf2x16(tint.absorbance_and_count.x),
                       unpackHalf2x16(tint.absorbance_and_count.y));
    if (values.a == 0.0 || nearness >= tint.first_nearness)
        return vec3(1);
    float depth =
        (tint.first_nearness - nearness) / max(tint.first_nearness - tint.last_nearness, 1e-20);
    float passed = depth > 1.0 ? values.a : 1.0 + floor(min(depth, 0.999) * (values.a - 1.0));
    return exp(-values.rgb * (passed / values.a));
}

vec3 shadow_tap_of(ivec2 pixel) {
    return vec3(blue_noise_pair(pixel, NOISE_SHADOW_TAP), blue_noise(pixel, NOISE_CASCADE));
}

/* One tap, moved by up to half a texel by `random.xy`. */
vec3 shadow_in_medium(uint light, vec3 position, vec3 random) {
    uint index = choose_map(light, position, random.z);
    if (index == BRUME_NONE)
        return vec3(1);
    brume_gpu_shadow_map map = shadow_maps.at[index];
    vec3 place = place_in_map(map, position);
    ivec2 texel = ivec2(place.xy + random.xy - 0.5);
    vec3 share = vec3(is_unblocked(map, texel, place.z));
    return share.r > 0.0 && uint64_t(shadow_tints) != 0ul ? tint_at(map, texel, place.z) : share;
}

/* Each tap is compared with the receiver's own plane there, so a flat surface needs next to no bias
 * and its shadows stay attached. */
struct shadow_receiver {
    vec2 texel, slope;
    float nearness;
};

float receiver_nearness(shadow_receiver receiver, vec2 texel) {
    return receiver.nearness + dot(receiver.slope, texel - receiver.texel);
}

shadow_receiver place_receiver(brume_gpu_shadow_map map, surface_point point, vec3 to_light,
                               float distance_m) {
    vec4 rows[3] = map.map_from_relative.rows;
    bool is_lamp = map.near_m > 0.0;
    float per_focal = inversesqrt(dot(rows[0].xyz, rows[0].xyz));
    float texel_m = per_focal * (is_lamp ? dot(rows[2], vec4(point.position, 1)) : 1.0);
    vec3 normal = point.geometric_normal;
    vec3 place = place_in_map(map, leave_surface(point, to_light) +
                                       texel_m * (0.6 * normal + 0.4 * to_light));
    float per_m = is_lamp ? map.near_m / distance_m : length(rows[2].xyz);
    float steepness = per_m * per_focal * per_focal / max(dot(normal, to_light), 0.05);
    return shadow_receiver(
        place.xy, -steepness * vec2(dot(normal, rows[0].xyz), dot(normal, rows[1].xyz)), place.z);
}

vec3 filter_tints(brume_gpu_shadow_map map, shadow_receiver receiver) {
    vec2 first = floor(0.5 * receiver.texel - 0.5), blend = 0.5 * receiver.texel - 0.5 - first;
    vec3 share = vec3(0);
    [[unroll]] for (int i = 0; i < 4; i++) {
        vec2 corner = vec2(i & 1, i >> 1), texel = 2.0 * (first + corner),
             weights = mix(1.0 - blend, blend, corner);
        share += weights.x * weights.y *
                 tint_at(map, ivec2(texel), receiver_nearness(receiver, texel + 1.0));
    }
    return share;
}

shadow_receiver receive_light(uint light, brume_gpu_shadow_map map, surface_point point,
                              vec3 to_light) {
    vec3 offset = lights.at[light].position_relative - point.position;
    return place_receiver(map, point, is_sun(light) ? to_light : normalize_or(offset, to_light),
                          length(offset));
}

/* One tap, which `random.xy` moves about, for surfaces that hardly show or frames that are blended.
 */
vec3 quick_shadow_on_surface(uint light, surface_point point, vec3 to_light, vec3 random) {
    uint index = choose_map(light, point.position, random.z);
    if (index == BRUME_NONE)
        return vec3(1);
    brume_gpu_shadow_map map = shadow_maps.at[index];
    shadow_receiver receiver = receive_light(light, map, point, to_light);
    vec2 texel = floor(receiver.texel + 2.0 * random.xy - 1.0);
    vec3 share = vec3(is_unblocked(map, ivec2(texel), receiver_nearness(receiver, texel + 0.5)));
    return share.r > 0.0 && uint64_t(shadow_tints) != 0ul
               ? tint_at(map, ivec2(texel),
                         receiver_nearness(receiver, 2.0 * floor(0.5 * texel) + 1.0))
               : share;
}

/* A quadratic B-spline over 3x3 texels. */
vec3 shadow_on_surface(uint light, surface_point point, vec3 to_light, float random) {
    uint index = choose_map(light, point.position, random);
    if (index == BRUME_NONE)
        return vec3(1);
    brume_gpu_shadow_map map = shadow_maps.at[index];
    shadow_receiver receiver = receive_light(light, map, point, to_light);
    vec2 middle = floor(receiver.texel), t = receiver.texel - middle;
    vec2 weights[3] = {0.5 * (1.0 - t) * (1.0 - t), 0.5 + t * (1.0 - t), 0.5 * t * t};
    float share = 0.0;
    [[unroll]] for (int i = 0; i < 9; i++) {
        vec2 texel = middle + vec2(i % 3 - 1, i / 3 - 1);
        share += weights[i % 3].x * weights[i / 3].y *
                 is_unblocked(map, ivec2(texel), receiver_nearness(receiver, texel + 0.5));
    }
    return share > 0.0 && uint64_t(shadow_tints) != 0ul ? share * filter_tints(map, receiver)
                                                        : vec3(share);
}

#endif
