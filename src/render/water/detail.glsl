/* The sea's surface at a point: its slopes at every scale, and its foam. */
#ifndef BRUME_DETAIL_GLSL
#define BRUME_DETAIL_GLSL

#include "render/water/waves.glsl"

uniform sampler2DArray water_patterns;

const float RIPPLE_PATTERN = 0.0, FOAM_PATTERN = 1.0;

struct sea_detail {
    vec2 slope, smooth_slope;
    float variance; /* of the slopes that are too fine to show */
    float rise_m, rise_m_per_second;
    vec2 rest_place; /* of the water that is here now */
    float foam;      /* how much there is, before it has a pattern */
};

/* The first two are slopes. */
vec4 read_pattern(float pattern, vec2 place_tiles, float footprint_tiles) {
    float level = log2(max(footprint_tiles * float(BRUME_PATTERN_SIDE), 1.0));
    vec4 texel = textureLod(water_patterns, vec3(place_tiles, pattern), level);
    return vec4(8.0 * (texel.xy - 128.0 / 255.0), texel.zw);
}

vec4 read_flow(float pattern, brume_flow flow, vec2 place, float footprint_m) {
    vec4 sum = vec4(0);
    [[unroll]] for (int copy = 0; copy < 3; copy++) {
        sum += flow.weights[copy] *
               read_pattern(pattern, flow.origins_tiles[copy] + place * flow.tiles_per_m,
                            footprint_m * flow.tiles_per_m);
    }
    return sum;
}

void add_layer(uint layer, sea_place sea, vec2 place, float footprint_m, inout sea_detail detail) {
    float weight = brume_layer_weight(layer, sea.gusts, sea.swell_share);
    float shown = resolved_share(waves.layers[layer].wavelength_m, footprint_m);
    detail.variance += weight * weight * (1.0 - shown * shown) * waves.layers[layer].slope_variance;
    if (shown <= 0.0)
        return;
    vec4 wave = weight * shown * read_layer(layer, place);
    detail.slope += world_from_tile(layer) * wave.yz;
    detail.rise_m += wave.x;
    detail.rise_m_per_second += wave.w;
}

void add_drift(uint layer, sea_place sea, vec2 place, float footprint_m, inout sea_detail detail) {
    float weight = brume_layer_weight(layer, sea.gusts, sea.swell_share);
    vec3 drift = textureLod(wave_drift, place_in_tile(layer, place), 0.0).xyz;
    detail.rest_place -= weight * (world_from_tile(layer) * drift.xy);
    detail.foam =
        max(detail.foam, drift.z * smoothstep(0.35, 0.85, weight) *
                             resolved_share(waves.layers[layer].wavelength_m, footprint_m));
}

void add_surf(sea_place sea, float footprint_m, inout sea_detail detail) {
    brume_shore further = sea.shore;
    float step_m = max(0.2 * waves.surf_height_m, footprint_m);
    further.distance_m += step_m;
    brume_breaker breaker = breaker_at(sea.shore, 0.0);
    float slope = (breaker_at(further, 0.0).rise_m - breaker.rise_m) / step_m;
    detail.slope += sea.surf_share * slope * sea.seaward;
    detail.rise_m += sea.surf_share * breaker.rise_m;
    detail.foam = max(detail.foam, sea.surf_share * breaker.foam);
    /* The water that a wave lifts has come towards the shore, with all that floats on it. */
    detail.rest_place += 5.0 * sea.surf_share * breaker.rise_m * sea.seaward;
}

void add_ripples(sea_place sea, float footprint_m, inout sea_detail detail) {
    /* The three weights' squares sum to a half. */
    float steepness =
        water.ripple_slope * brume_layer_weight(BRUME_WAVE_LAYERS - 1u, sea.gusts, sea.swell_share);
    float shown = resolved_share(0.07 / water.ripple_flow.tiles_per_m, footprint_m);
    detail.variance += steepness * steepness * (1.0 - shown * shown);
    if (shown > 0.0)
        detail.slope +=
            sqrt(2.0) * steepness * shown *
            read_flow(RIPPLE_PATTERN, water.ripple_flow, detail.rest_place, footprint_m).xy;
}

sea_detail detail_at(sea_place sea, vec2 place, float footprint_m) {
    sea_detail detail = sea_detail(vec2(0), vec2(0), 0.0, 0.0, 0.0, place, 0.0);
    if (is_flat())
        return detail;
    [[unroll]] for (uint layer = 0u; layer < 2u; layer++) {
        add_layer(layer, sea, place, footprint_m, detail);
        add_drift(layer, sea, place, 0.25 * footprint_m, detail);
    }
    /* Short waves ride on the ocean's long ones. */
    vec2 carried = detail.rest_place;
    if (sea.surf_share > 0.0)
        add_surf(sea, footprint_m, detail);
    detail.smooth_slope = detail.slope;
    [[unroll]] for (uint layer = 2u; layer < BRUME_WAVE_LAYERS; layer++) {
        add_layer(layer, sea, layer < BRUME_SHAPING_LAYERS ? place : carried, footprint_m, detail);
    }
    add_ripples(sea, footprint_m, detail);
    return detail;
}

vec3 normal_of_slope(vec2 slope) {
    return normalize(vec3(-slope.x, 1, -slope.y));
}

/* A microfacet lobe's alpha is the deviation of its slopes. */
float roughness_of(sea_detail detail) {
    float own = water.roughness * water.roughness;
    return min(sqrt(sqrt(own * own + 0.7 * detail.variance)), 1.0);
}

/* Thin foam is only its sharp lace; more of it fills the holes. */
float foam_opacity(vec4 pattern, float amount) {
    float thickness = max(1.6 * pattern.w, pattern.z) * amount;
    return saturate(3.2 * thickness * thickness - 0.03);
}

#endif
