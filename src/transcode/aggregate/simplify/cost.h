/* What collapsing an edge costs, and where its vertex then goes. Costs are areas times squared
 * distances. */
#pragma once

#include "transcode/aggregate/simplify/state.h"

enum {
    /* A vertex with more faces stays where it is and is left until last, so that no step has to
     * walk around it. Its fan thins out from the rim meanwhile. */
    BRUME_CROWDED_FACES = 48
};

typedef struct brume_collapse {
    uint32_t edge;
    brume_vec3 position;
    float cost;            /* infinite if it would change the border of a tile */
    brume_quadric quadric; /* of the new vertex */
} brume_collapse;

/* Quick, and never more than the whole cost: it does not look at the faces around the edge. */
float brume_estimate_collapse(const brume_simplifier *simplifier, uint32_t edge);
brume_collapse brume_plan_collapse(const brume_simplifier *simplifier, uint32_t edge);
