/* All that paths sample light from, on the device. */
#pragma once

#include "render/light/light.h"
#include "render/path/emitters.h"

/* Zeroed, it is empty. */
typedef struct brume_sources {
    brume_source_hierarchy lamps;
    brume_emitters emitters;
    brume_storage *emitter_nodes, *emitter_order, *emitter_runs, *sky_cells;
    uint64_t sky_serial;
    brume_vec3 to_sky_sun;
} brume_sources;

/* Follows the frame's lamps, emitters and sky, and sets its `sources`. */
void brume_sources_update(brume_sources *sources, brume_frame *frame,
                          const brume_frame_lights *lights);
void brume_sources_free(brume_sources *sources);
