/* Reading the probes. A reader also wishes for those around it, and only wishes get rays. */
#ifndef BRUME_PROBES_GLSL
#define BRUME_PROBES_GLSL

#include "render/probes/probe_layout.h"
#include "render/shared/frame.glsl"
#include "render/shared/rgbe.glsl"
#include "render/surface/packing.glsl"

uniform probes_block {
    brume_probe_output probes;
    brume_probe_texel_output probe_texels;
    brume_uint_output
        probe_wishes; /* for the cell above each probe: twice the tick, plus the kind */
    brume_probe_grids probe_grids;
};

const uint WISH_FOR_TAIL = 0u, WISH_TO_SEE = 1u;

struct probe_cell {
    uint cascade;
    uvec3 corner;
    vec3 blend;
    float presence; /* falls to 0 towards the edge of the cascade */
};

bool find_probe_cell(uint cascade, vec3 position, out probe_cell cell) {
    vec3 place = (position - probe_grids.cascades[cascade].corner_relative) /
                 probe_grids.cascades[cascade].spacing_m;
    float inset = saturate(0.4 * smallest(min(place, vec3(probe_grids.counts - 1u) - place)));
    /* Nothing follows the last cascade, so it keeps its weight. */
    cell = probe_cell(cascade, uvec3(max(place, 0.0)), fract(place),
                      cascade + 1u < BRUME_PROBE_CASCADES ? inset * inset * inset : 1.0);
    return inset > 0.0;
}

uint probe_slot(uint cascade, uvec3 place) {
    uvec3 counts = probe_grids.counts, slot = place + probe_grids.cascades[cascade].first_slot;
    slot = min(slot, slot - counts);
    return slot.x + counts.x * (slot.y + counts.y * (slot.z + counts.z * cascade));
}

uint probe_key(uint cascade, uvec3 place) {
    uvec3 cell = place + probe_grids.cascades[cascade].first_cell;
    return (cell.x + cell.y * 0x9e3779b1u + cell.z * 0x85ebca77u) << 1 | 1u;
}

uint probe_texel(uint slot, vec3 direction, vec2 dither) {
    uvec2 texel = uvec2(clamp(4.0 + 4.0 * octahedron_from(direction) + dither, 0.0, 7.0));
    return slot * BRUME_PROBE_TEXELS + texel.y * BRUME_PROBE_SIDE + texel.x;
}

void wish_for(probe_cell cell, uint kind) {
    uint slot = probe_slot(cell.cascade, cell.corner), wish = 2u * probe_grids.tick + kind;
    if (probe_wishes.at[slot] < wish)
        atomicMax(probe_wishes.at[slot], wish);
}

/* Trilinear, and 0 for a probe that is not traced or may be behind a wall. Losing a probe that does
 * see the point costs little, so the test leans that way. */
float weigh_probe(probe_cell cell, uint corner, out uint slot) {
    uvec3 step = uvec3(corner, corner >> 1, corner >> 2) & 1u;
    slot = probe_slot(cell.cascade, cell.corner + step);
    if (probes.at[slot].key != probe_key(cell.cascade, cell.corner + step))
        return 0.0;
    vec3 offset = cell.blend - vec3(step) + 1e-6, shares = 1.0 - abs(offset);
    vec2 depths = unpackHalf2x16(probe_texels.at[probe_texel(slot, offset, vec2(0))].depths);
    float doubt = sqrt(max(depths.y - depths.x * depths.x, 0.0)) + 0.1 * depths.x + 1e-4;
    float visibility = saturate((depths.x - length(offset)) / doubt);
    return cell.presence * (shares.x * shares.y * shares.z + 1e-3) * visibility * visibility;
}

/* Near a surface, the probes on its open side would hardly see the point. */
vec3 lift_towards_probes(surface_point point) {
    return point.position + point.geometric_normal * (0.3 * probe_grids.cascades[0].spacing_m);
}

struct probe_light {
    vec3 mean, matte, radiance;
    float sky_share;
    /* Where no probe sees the point, the light is 0 and `is_known` is false. */
    bool is_known, is_in_range;
};

const float LEAST_PROBE_WEIGHT = 1e-4, ENOUGH_PROBE_WEIGHT = 0.1;

/* A coarser cascade fades in as the finer ones lose their probes, so that no cell's edge shows. */
float say_of_cascade(float weight_so_far) {
    float lack = saturate(1.0 - weight_so_far / ENOUGH_PROBE_WEIGHT);
    return lack * lack;
}

/* From the finest cascade that knows. `random` hides the edges of texels. */
probe_light read_probes(vec3 position, vec3 matte_normal, vec3 direction, vec2 random, uint wish) {
    probe_light light = probe_light(vec3(0), vec3(0), vec3(0), 0.0, false, false);
    float total = 0.0;
    for (uint cascade = 0u; cascade < BRUME_PROBE_CASCADES && total < ENOUGH_PROBE_WEIGHT;
         cascade++) {
        probe_cell cell;
        if (!find_probe_cell(cascade, position, cell))
            continue;
        wish_for(cell, wish);
        float say = say_of_cascade(total);
        light.is_in_range = probe_grids.is_guessing == 0u;
        [[dont_unroll]] for (uint corner = 0u; corner < 8u; corner++) {
            uint slot;
            float weight = say * weigh_probe(cell, corner, slot);
            if (weight <= 0.0)
                continue;
            uint texel = probe_texel(slot, direction, random - 0.5);
            light.mean += weight * unpack_rgbe(probes.at[slot].mean);
            light.matte +=
                weight *
                unpack_rgbe(probe_texels.at[probe_texel(slot, matte_normal, random - 0.5)].matte);
            light.radiance += weight * unpack_rgbe(probe_texels.at[texel].radiance);
            light.sky_share += weight * probe_texels.at[texel].sky_share;
            total += weight;
        }
    }
    float per_total = 1.0 / max(total, LEAST_PROBE_WEIGHT);
    return probe_light(light.mean * per_total, light.matte * per_total, light.radiance * per_total,
                       light.sky_share * per_total, total >= LEAST_PROBE_WEIGHT, light.is_in_range);
}

#endif
