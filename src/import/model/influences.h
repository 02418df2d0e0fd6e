/* Collects the joints that move each vertex of a part, keeping the strongest that fit. */
#pragma once

#include "import/model/import.h"

typedef struct brume_influences {
    uint16_t *joints;
    float *weights;
    uint32_t per_vertex;
} brume_influences;

/* Gives the part empty joints and weights, with room for `wanted` on a vertex, or else for 8. */
brume_influences brume_influences_attach(brume_import *import, brume_part_source *part,
                                         uint32_t wanted);
void brume_influences_add(const brume_influences *influences, size_t vertex, uint16_t joint,
                          float weight);
