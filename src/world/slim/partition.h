/* A model's draws, sorted into groups: those that it marks, and compact ones for the rest. */
#pragma once

#include "world/slim/cells.h"
#include "world/slim/describe.h"

typedef struct brume_partition {
    BRUME_ARRAY(brume_draw_set) sets; /* the marked ones first */
    uint32_t marked_count;
    uint32_t *draws; /* what the sets point into */
} brume_partition;

/* False for what no aggregate can stand for: a mesh with morph targets, one that is flattened at
 * rest, or copies of a skinned one. */
bool brume_draw_can_join(const brume_layout *layout, const brume_draw *draw);
brume_crowd brume_crowd_of_draw(const brume_layout *layout, const brume_draw *draw,
                                const brume_affine *space_from_model);

typedef struct brume_partition_desc {
    bool is_automatic;           /* unmarked draws get groups too */
    bool marks_the_rest;         /* they count as one more marked group, in the model's space */
    bool skips_latency_critical; /* otherwise that mark is ignored */
} brume_partition_desc;

/* A draw belongs to the nearest marked node above it. Every set's space has an inverse. */
brume_partition brume_partition_build(const brume_layout *layout, brume_partition_desc desc);
void brume_partition_free(brume_partition *partition);
