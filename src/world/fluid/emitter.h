/* Where a fluid gets its smoke, heat and fuel. */
#pragma once

#include "world/fluid/fluid.h"

typedef struct brume_emitter_object {
    brume_object object;
    brume_emitter_desc desc; /* with its defaults */
    brume_grid_resource *fluid;
    double fed_position[3]; /* `desc.position` when steps were last ordered */
} brume_emitter_object;

/* One of the steps that are ordered together. */
typedef struct brume_fluid_moment {
    double own_seconds, step_seconds; /* of its start, and its length */
    /* A move by the host is spread over the steps. These are the shares done by its two ends. */
    double move_shares[2];
} brume_fluid_moment;

/* False if it emits nothing then. */
bool brume_emitter_jet(const brume_emitter_object *emitter, const brume_fluid_moment *moment,
                       brume_fluid_jet *jet);
