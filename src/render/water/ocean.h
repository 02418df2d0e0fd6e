/* The ocean's maps at one moment: waves, foam and caustics. */
#pragma once

#include "render/shared/frame.h"
#include "render/water/water_layout.h"

/* Zeroed, it is empty. */
typedef struct brume_ocean {
    brume_storage *modes, *maps, *drift, *births, *caustics;
    /* What those were made for. */
    uint64_t spectrum_serial;
    double seconds, choppiness;
    int64_t ticks[BRUME_FOAM_TICKS];
} brume_ocean;

/* The frame's sea is not flat. */
void brume_ocean_update(brume_ocean *ocean, const brume_frame *frame);
void brume_ocean_free(brume_ocean *ocean);

/* The depth times 1 - 1 / ior at which a map of caustics is sharp. */
float brume_focal_length_m(const brume_spectrum *spectrum, uint32_t map);
