/* All of a renderer's fluids. Their steps are submitted apart from the frames, ahead of them. */
#pragma once

#include "render/fluid/packing.h"
#include "render/shared/residents.h"

typedef struct brume_resident_fluid {
    brume_fluid_state state;
    brume_fluid_bricks channels[BRUME_CHANNEL_FLAME + 1];
    brume_flow_order latest; /* without its jets */
} brume_resident_fluid;

typedef BRUME_ARRAY(brume_pass_time) brume_step_times;

/* Zeroed, it is empty. */
typedef struct brume_fluids {
    brume_residents residents;
    brume_graph *graph;
    bool is_running, is_timed;
    brume_storage *download;
    /* Of finished steps that no frame's statistics have taken yet. */
    brume_step_times times;
} brume_fluids;

/* Null if there is no such simulation. */
brume_resident_fluid *brume_fluids_find(const brume_fluids *fluids, uint64_t serial);
void brume_fluids_free(brume_fluids *fluids);
