/* How many paths a frame traces, and which of the optional passes it runs. */
#pragma once

#include "render/indirect/indirect.h"

typedef struct brume_indirect_plan {
    brume_indirect_settings settings;
    uint32_t path_count; /* for pixels, on average */
    uint32_t hit_capacity, list_capacity;
    float dither_voxels;
    bool revives, rescues;
} brume_indirect_plan;

brume_indirect_plan brume_plan_indirect(const brume_frame *frame, const brume_indirect_desc *desc);
