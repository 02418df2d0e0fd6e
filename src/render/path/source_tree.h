/* A tree over sources of light, for choosing one by how much it may give a point. */
#pragma once

#include "base/memory.h"
#include "render/path/source_layout.h"

typedef struct brume_source {
    brume_source_node bounds;
    uint32_t index; /* the caller's */
} brume_source;

/* Zeroed, it is empty. */
typedef struct brume_source_hierarchy {
    BRUME_ARRAY(brume_source) sources; /* the caller fills these */
    BRUME_ARRAY(brume_source_node) nodes;
    BRUME_ARRAY(uint32_t) order; /* each place's index */
    brume_source_tree tree;
} brume_source_hierarchy;

/* Unless it `sorts` them, sources stay in their order. That is quicker, and as good while
 * neighbours in it are near each other. */
void brume_source_hierarchy_build(brume_source_hierarchy *hierarchy, uint32_t leaf_size,
                                  bool sorts);
void brume_source_hierarchy_free(brume_source_hierarchy *hierarchy);

/* Of the box from `low` to `high`. */
brume_source_node brume_source_bounds(brume_vec3 low, brume_vec3 high, float power, float range_m);
