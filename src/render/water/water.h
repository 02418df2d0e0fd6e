/* Water: one layer, drawn over the lit scene. */
#pragma once

#include "render/volume/volume.h"
#include "render/water/ocean.h"

/* Zeroed, it is empty. */
typedef struct brume_water_state {
    brume_ocean ocean;
    brume_storage *patterns, *coast;
    uint64_t coast_serial;
    /* Of the latest frame. */
    brume_gpu_water constants;
    brume_waves waves;
    brume_resource motion;
} brume_water_state;

/* Finds the surface in each pixel, and wets what the waves have washed. Sets the frame's `water`,
 * even if it has none. */
void brume_find_water(brume_water_state *water, brume_frame *frame);

typedef struct brume_water_shading {
    const brume_water_state *water;
    const brume_volume_state *volumes;
    brume_history *reflections; /* null unless the frame builds on those before it */
} brume_water_shading;

/* Returns `color`, the lit scene, seen through the water. `emission` is the part of it that no
 * light has caused. Traced reflections need the frame's `sources`. */
brume_resource brume_shade_water(const brume_frame *frame, const brume_water_shading *desc,
                                 brume_resource color, brume_resource emission);

/* Makes the water the surface of its pixels, for all that comes after. */
void brume_merge_water(const brume_water_state *water, const brume_frame *frame,
                       brume_resource visibility);

void brume_water_state_free(brume_water_state *water);
