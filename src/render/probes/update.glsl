/* Which probes get rays in this frame, and where those go. */
#ifndef BRUME_UPDATE_GLSL
#define BRUME_UPDATE_GLSL

#include "render/path/budget.glsl"
#include "render/path/list.glsl"
#include "render/probes/probes.glsl"

struct probe_place {
    uint cascade;
    uvec3 place;
};

/* Probes count along x, y, z and then the cascades, from each one's corner. */
probe_place place_of_probe(uint index) {
    uvec3 counts = probe_grids.counts;
    return probe_place(index / (counts.x * counts.y * counts.z),
                       index / uvec3(1, counts.x, counts.x * counts.y) % counts);
}

vec3 position_of_probe(probe_place probe) {
    brume_probe_cascade cascade = probe_grids.cascades[probe.cascade];
    return cascade.corner_relative + cascade.spacing_m * vec3(probe.place);
}

/* Frames since it was traced; BRUME_NONE if it never was, in this place. */
uint age_of(probe_place probe) {
    brume_probe state = probes.at[probe_slot(probe.cascade, probe.place)];
    return state.key == probe_key(probe.cascade, probe.place) ? probe_grids.tick - state.tick
                                                              : BRUME_NONE;
}

/* False if none of the cells around it was read lately. Those near the camera rank higher, as do
 * those that are old or missing, and those that are seen rather than reached by paths. */
bool rank_probe(probe_place probe, out uint rank) {
    const uint wish_ticks = 4u;
    if (probe.cascade >= BRUME_PROBE_CASCADES)
        return false;
    bool is_wished = false, is_seen = false;
    for (uint i = 0u; i < 8u; i++) {
        uvec3 cell = max(probe.place, 1u) - (uvec3(i, i >> 1, i >> 2) & 1u);
        uint wish = probe_wishes.at[probe_slot(probe.cascade, min(cell, probe.place))];
        bool is_recent = wish != 0u && probe_grids.tick - wish / 2u <= wish_ticks;
        is_wished = is_wished || is_recent;
        is_seen = is_seen || (is_recent && wish % 2u == WISH_TO_SEE);
    }
    float cells_away =
        length(position_of_probe(probe)) / probe_grids.cascades[probe.cascade].spacing_m;
    float nearness = 7.0 - 2.0 * log2(max(cells_away / 4.0, 1.0)) - float(probe.cascade);
    /* Nothing can stand in for a missing probe of the last cascade, however far it is. */
    if (probe.cascade + 1u == BRUME_PROBE_CASCADES && age_of(probe) == BRUME_NONE)
        nearness = 7.0;
    float staleness =
        age_of(probe) == BRUME_NONE ? 6.0 : min(log2(float(age_of(probe)) + 0.5), 4.0);
    rank = uint(
        clamp(nearness + staleness + (is_seen ? 2.0 : -2.0), 0.0, float(BRUME_BUDGET_RANKS - 1u)));
    return is_wished;
}

/* `within` is from 0 to 1 across the texel. Its length is not 1, but that on the octahedron. */
vec3 point_of_texel(uint texel, vec2 within) {
    vec3 direction = direction_from_octahedron(
        (vec2(texel % BRUME_PROBE_SIDE, texel / BRUME_PROBE_SIDE) + within) / 4.0 - 1.0);
    return direction / dot(abs(direction), vec3(1));
}

#endif
