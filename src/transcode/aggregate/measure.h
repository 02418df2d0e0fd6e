/* How far a level is from its source. */
#pragma once

#include "transcode/aggregate/tracer.h"

/* Spread by area times exposure. Free `items`. */
typedef struct brume_surface_samples {
    brume_vec3 *items;
    uint32_t count;
} brume_surface_samples;

brume_surface_samples brume_surface_take_samples(const brume_surface *surface, uint32_t count);

/* In the surfaces' space, and the worse of the two directions. */
typedef struct brume_deviation {
    float most; /* of 99% of the samples */
    float mean;
} brume_deviation;

brume_deviation brume_measure_deviation(const brume_tracer *source,
                                        brume_surface_samples source_samples,
                                        const brume_tracer *level);
