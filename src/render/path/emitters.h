/* The scene's emissive triangles, as runs in a tree. */
#pragma once

#include "render/path/source_tree.h"
#include "world/snapshot.h"

typedef struct brume_measured_run {
    brume_emitter_run run;
    float nits;
    brume_source_node bounds;
} brume_measured_run;

typedef BRUME_ARRAY(brume_measured_run) brume_measured_runs;

/* A placement that emits. */
typedef struct brume_placed_emitter {
    uint32_t placement, mesh;
    brume_measured_runs runs;
} brume_placed_emitter;

/* Zeroed, it is empty. */
typedef struct brume_emitters {
    BRUME_ARRAY(brume_placed_emitter) placed;
    size_t run_length;
    BRUME_ARRAY(brume_emitter_run) runs;
    brume_source_hierarchy hierarchy;
    brume_dvec3 origin;   /* of the tree's space */
    uint32_t refit_count; /* since the runs were last sorted */
    uint32_t revision;    /* of the snapshot that it has followed */
} brume_emitters;

/* True if the runs or their tree have changed. With `may_refit`, the tree is sorted anew only now
 * and then, and so depends on the frames before. */
bool brume_emitters_update(brume_emitters *emitters, const brume_snapshot *snapshot,
                           bool may_refit);
void brume_emitters_free(brume_emitters *emitters);
