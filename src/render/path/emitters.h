/* The scene's emissive triangles, as runs in a tree. */
#pragma once

#include "render/path/source_tree.h"
#include "world/snapshot.h"

/* Zeroed, it is empty. */
typedef struct brume_emitters {
    BRUME_ARRAY(uint32_t) placements;
    BRUME_ARRAY(brume_emitter_run) parts; /* the longest runs of one brightness */
    BRUME_ARRAY(brume_emitter_run) runs;
    brume_source_hierarchy hierarchy;
    brume_dvec3 origin; /* of the tree's space */
    uint32_t revision;  /* of the snapshot that it has followed */
} brume_emitters;

/* True if the runs or their tree have changed. */
bool brume_emitters_update(brume_emitters *emitters, const brume_snapshot *snapshot);
void brume_emitters_free(brume_emitters *emitters);
