/* The shape of the sea. Places are the x and z of relative space. */
#ifndef BRUME_WAVES_GLSL
#define BRUME_WAVES_GLSL

#include "render/water/water.glsl"
#include "sea/shape.h"

uniform sampler2DArray wave_maps; /* a cascade's rise, its two slopes, and its rate of rising */
uniform sampler2D wave_drift;     /* how far the long waves have moved the water, and their foam */
uniform sampler2D coast_map;

/* What changes slowly from place to place. */
struct sea_place {
    brume_shore shore;
    vec2 seaward;
    brume_gusts gusts;
    float surf_share, swell_share;
};

bool is_flat() {
    return waves.height_m == 0.0;
}

sea_place survey_sea(vec2 place) {
    sea_place sea;
    vec2 in_map_m = place + waves.origin_coast_m;
    sea.shore = brume_shore(in_map_m.x, in_map_m.y, 0.0, 0.0, 0.0, 0.0);
    sea.seaward = vec2(0);
    if (waves.coast_size_m.x > 0.0) {
        vec4 cell = textureLod(coast_map, in_map_m / waves.coast_size_m, 0.0);
        sea.shore = brume_shore(in_map_m.x, in_map_m.y, cell.x, cell.y * water.coast_cell_m,
                                length(cell.zw),
                                brume_coast_presence(waves.coast_size_m, in_map_m.x, in_map_m.y));
        sea.seaward = cell.zw;
    }
    sea.gusts = brume_gusts_at(waves.gust_phases +
                               waves.gust_radians_per_m * (place.x * vec4(BRUME_GUSTS_ALONG_X) +
                                                           place.y * vec4(BRUME_GUSTS_ALONG_Z)));
    sea.surf_share = brume_surf_share(sea.shore, waves.surf_height_m);
    sea.swell_share =
        is_flat() ? 0.0 : brume_swell_share(sea.shore, sea.surf_share, waves.height_m);
    return sea;
}

mat2 world_from_tile(uint layer) {
    vec2 axis = waves.layers[layer].axis;
    return mat2(axis, -axis.y, axis.x);
}

/* The transform's first sample lies in the middle of the first texel. */
vec2 place_in_tile(uint layer, vec2 place) {
    return waves.layers[layer].origin_tiles + 0.5 / float(BRUME_WAVE_SIDE) +
           place * world_from_tile(layer) * waves.layers[layer].tiles_per_m;
}

vec4 read_layer(uint layer, vec2 place) {
    return textureLod(wave_maps, vec3(place_in_tile(layer, place), max(layer, 1u) - 1u), 0.0);
}

/* What a sample that stands for that width may show of waves without aliasing. */
float resolved_share(float wavelength_m, float footprint_m) {
    return 1.0 - smoothstep(0.15 * wavelength_m, 0.6 * wavelength_m, footprint_m);
}

brume_breaker breaker_at(brume_shore shore, float later_periods) {
    float phase = brume_surf_phase(shore, waves.surf_height_m, waves.surf_seconds);
    return brume_breaker_at(shore, waves.surf_phase + phase + later_periods, waves.surf_height_m,
                            waves.surf_seconds);
}

float rise_of(sea_place sea, vec2 place, float footprint_m) {
    float rise_m = 0.0;
    [[unroll]] for (uint layer = 0u; layer < BRUME_SHAPING_LAYERS; layer++) {
        rise_m += brume_layer_weight(layer, sea.gusts, sea.swell_share) *
                  resolved_share(waves.layers[layer].wavelength_m, footprint_m) *
                  read_layer(layer, place).x;
    }
    if (sea.surf_share > 0.0)
        rise_m += sea.surf_share * breaker_at(sea.shore, 0.0).rise_m;
    return rise_m;
}

/* Negative under water. */
float height_over_sea(vec3 position) {
    float height_m = position.y - water.level_relative;
    if (abs(height_m) >= waves.reach_m)
        return height_m;
    float footprint_m = pixel_width_m(frame.camera, length(position));
    return height_m - rise_of(survey_sea(position.xz), position.xz, footprint_m);
}

/* The stretch of a ray that lies between the lowest trough and the highest crest. */
vec2 span_among_waves(vec3 origin, vec3 direction) {
    vec2 ends = (water.level_relative + vec2(-1, 1) * waves.reach_m - origin.y) *
                safe_reciprocal(direction).y;
    return vec2(min(ends.x, ends.y), max(ends.x, ends.y));
}

/* How far along a unit direction the surface is crossed; FAR_AWAY if not within `reach_m`. `side`
 * is 1 from above and -1 from below.
 *
 * Steps are as long as the usual slopes allow, until one crosses. Then secants close in. */
float trace_sea(vec3 origin, vec3 direction, float reach_m, float side) {
    const int most_steps = 56, secant_steps = 4;
    vec2 span = span_among_waves(origin, direction);
    bool approaches = side * direction.y < 0.0;
    if (is_flat())
        return approaches && span.x < reach_m ? clamp(span.x, 0.0, HORIZON_M) : FAR_AWAY;
    float start_m = max(span.x, 0.0), end_m = min(min(span.y, reach_m), HORIZON_M);
    if (start_m >= end_m)
        return approaches && reach_m >= FAR_AWAY ? HORIZON_M : FAR_AWAY;

    /* Each has a distance and the gap there. */
    vec2 before = vec2(start_m, waves.reach_m), past = vec2(FAR_AWAY, 0);
    float at_m = start_m, closing = max(0.2 - side * direction.y, 0.1);
    float least_step_m = min((end_m - start_m) / 24.0, 0.01 * start_m + 0.1 * waves.height_m);
    for (int step = 0, secants = 0; step < most_steps && secants < secant_steps; step++) {
        float gap_m = side * height_over_sea(origin + at_m * direction);
        if (gap_m > 0.0)
            before = vec2(at_m, gap_m);
        else
            past = vec2(at_m, gap_m);
        if (past.x < FAR_AWAY) {
            at_m = mix(before.x, past.x, before.y / (before.y - past.y));
            secants += abs(gap_m) < 1e-4 * waves.height_m ? secant_steps : 1;
        } else if (at_m >= end_m) {
            break;
        } else {
            at_m = min(at_m + max(gap_m / closing, least_step_m), end_m);
            least_step_m *= 1.12;
        }
    }
    if (past.x < FAR_AWAY)
        return at_m;
    float level_m = max(0.5 * (span.x + span.y), at_m);
    return approaches && at_m < end_m && level_m < reach_m ? min(level_m, HORIZON_M) : FAR_AWAY;
}

#endif
