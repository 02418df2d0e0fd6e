/* What all the ways of sampling light share. */
#ifndef BRUME_SOURCES_GLSL
#define BRUME_SOURCES_GLSL

#include "render/path/scatterer.glsl"
#include "render/path/source_layout.h"
#include "render/shared/frame.glsl"

uniform sources_block {
    brume_source_node_buffer lamp_nodes, emitter_nodes;
    brume_uint_buffer lamp_order, emitter_order; /* from a place in the tree to a light, or a run */
    brume_emitter_run_buffer emitter_runs;
    brume_sky_cell_buffer sky_cells;
    brume_source_tree lamp_tree, emitter_tree;
    vec3 to_sky_sun; /* the one that was found in the sky's picture, or 0 */
};

struct light_sample {
    vec3 direction;
    float distance_m;
    vec3 lux;      /* over its chance, and before any shadow */
    float density; /* by solid angle, for what rays can also hit; else FAR_AWAY */
    uint light;    /* BRUME_NONE for an emitter or the sky */
};

const light_sample NO_LIGHT = light_sample(vec3(0, 1, 0), 0.0, vec3(0), FAR_AWAY, BRUME_NONE);

float importance_of(brume_source_node node, vec3 position) {
    vec3 gap = max(abs(position - node.center) - node.half_size, 0.0);
    float squared = dot(gap, gap);
    return squared < node.range_m * node.range_m
               ? node.power / max(squared + 0.3 * dot(node.half_size, node.half_size), 1e-12)
               : 0.0;
}

/* Descends to the leaf that holds `place`, or by `random` if that is BRUME_NONE. Returns the leaf's
 * first place and its end. */
uvec2 walk_tree(brume_source_tree tree, brume_source_node_buffer nodes, vec3 position, uint place,
                inout float random, out float chance) {
    uvec2 run = uvec2(0, tree.count);
    chance = 1.0;
    position += tree.eye;
    for (uint node = 0u; run.y - run.x > tree.leaf_size;) {
        float first = importance_of(nodes.at[2u * node + 1u], position);
        float both = first + importance_of(nodes.at[2u * node + 2u], position);
        float first_share = both > 0.0 ? first / both : 0.5;
        uint middle = (run.x + run.y) / 2u;
        bool takes_first = place == BRUME_NONE ? choose(first_share, random) : place < middle;
        chance *= takes_first ? first_share : 1.0 - first_share;
        run = takes_first ? uvec2(run.x, middle) : uvec2(middle, run.y);
        node = 2u * node + (takes_first ? 1u : 2u);
    }
    return run;
}

/* A ray to a light, with the nits that it brings if nothing is in its way. */
struct connection {
    vec3 origin, direction;
    float distance_m;
    vec3 nits;
    uint light;
};

const connection NO_CONNECTION = connection(vec3(0), vec3(0, 1, 0), 0.0, vec3(0), BRUME_NONE);

connection connect(scatterer at, light_sample light) {
    if (largest(light.lux) <= 0.0)
        return NO_CONNECTION;
    vec4 scattered = evaluate_scattering(at, light.direction);
    connection link = connection(
        leave_surface(at.point, light.direction), light.direction, light.distance_m,
        light.lux * scattered.rgb * share_of_strategy(light.density, scattered.a), light.light);
    if (light.distance_m < FAR_AWAY) {
        vec3 offset = (at.point.position - link.origin) + light.distance_m * light.direction;
        link.direction = normalize_or(offset, light.direction);
        /* It stops short of a surface that the light lies on. */
        link.distance_m = 0.999 * length(offset);
    }
    return link;
}

/* In real time, a ray that could bring little is traced only now and then, and counts the more. */
connection thin_out(connection link, float tolerance, float random) {
    float shown = largest(link.nits) * exposure.at[0].display_per_nit,
          least = tolerance * frame.faint_light;
    if (shown < least)
        link.nits *= random * least < shown ? least / shown : 0.0;
    return link;
}

/* One ray stands for both, chosen by what each may bring. */
connection either_of(connection first, connection second, float random) {
    float first_weight = largest(first.nits), total = first_weight + largest(second.nits);
    connection chosen = random * total < first_weight || total == first_weight ? first : second;
    chosen.nits = total > 0.0 ? chosen.nits / largest(chosen.nits) * total : vec3(0);
    return chosen;
}

#endif
