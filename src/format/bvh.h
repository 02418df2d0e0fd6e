/* Builds a compressed wide hierarchy over boxes: a mesh's triangles, or a scene's placements. */
#pragma once

#include "base/memory.h"
#include "format/bvh_layout.h"

/* Empty when min > max. The fourth components only fill vector registers, and are zero. */
typedef struct brume_bounds {
    brume_vec4 min, max;
} brume_bounds;

static inline brume_bounds brume_bounds_empty(void) {
    return (brume_bounds){{{FLT_MAX, FLT_MAX, FLT_MAX, 0}}, {{-FLT_MAX, -FLT_MAX, -FLT_MAX, 0}}};
}

static inline bool brume_bounds_is_empty(const brume_bounds *bounds) {
    return bounds->min.x > bounds->max.x || bounds->min.y > bounds->max.y ||
           bounds->min.z > bounds->max.z;
}

static inline void brume_bounds_grow(brume_bounds *bounds, const brume_bounds *other) {
    glm_vec4_minv(bounds->min.raw, (float *)other->min.raw, bounds->min.raw);
    glm_vec4_maxv(bounds->max.raw, (float *)other->max.raw, bounds->max.raw);
}

static inline brume_bounds brume_bounds_union(const brume_bounds *a, const brume_bounds *b) {
    brume_bounds bounds = *a;
    brume_bounds_grow(&bounds, b);
    return bounds;
}

/* Half of the surface of a box that is not empty. The chance of a ray's meeting it goes with this.
 */
static inline float brume_bounds_area(const brume_bounds *bounds) {
    const float x = bounds->max.x - bounds->min.x, y = bounds->max.y - bounds->min.y,
                z = bounds->max.z - bounds->min.z;
    return x * y + (x + y) * z;
}

/* Bounds an item's parts below and above a plane. */
typedef void brume_bvh_split_function(const void *user, uint32_t item, int axis, float plane,
                                      brume_bounds sides[2]);

typedef struct brume_bvh_input {
    const brume_bounds *bounds; /* finite and not empty */
    uint32_t item_count;
    /* If set, an item may be cut and then appears in several leaves, so no refit is possible. */
    brume_bvh_split_function *split;
    const void *user;
    bool thorough; /* builds a better tree, more slowly */
} brume_bvh_input;

/* Node 0 is the root, and a node comes before its children. With no items there are no nodes. */
typedef struct brume_bvh {
    BRUME_ARRAY(brume_bvh_node) nodes;
    BRUME_ARRAY(uint32_t) leaf_items;
} brume_bvh;

/* The result does not depend on the number of cores. */
brume_bvh brume_bvh_build(const brume_bvh_input *input);
void brume_bvh_free(brume_bvh *bvh);

static inline uint32_t brume_bvh_node_slots(const brume_bvh_node *node) {
    return node->step.x & UINT8_MAX;
}

static inline uint32_t brume_bvh_leaf_slots(const brume_bvh_node *node) {
    return node->step.y & UINT8_MAX;
}

/* Sets a node's boxes from those of its slots, keeping its children, and returns their union. No
 * ray meets a slot whose box is empty. */
brume_bounds brume_bvh_fit_node(brume_bvh_node *node, const brume_bounds slots[BRUME_BVH_WIDTH]);

/* For each node, its parent; BRUME_NONE for the root. The caller frees it. */
uint32_t *brume_bvh_find_parents(const brume_bvh_node *nodes, uint32_t node_count);
