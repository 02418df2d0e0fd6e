/* What paths sample light from. For C and GLSL. */
#ifndef BRUME_SOURCE_LAYOUT_H
#define BRUME_SOURCE_LAYOUT_H

#include "base/shared_types.h"

/* A node of a tree over sources. Node n has the children 2n + 1 and 2n + 2, which halve its run of
 * sources, until a run is no longer than the tree's `leaf_size`. */
BRUME_STRUCT(brume_source_node) {
    brume_vec3 center;
    float power;
    brume_vec3 half_size;
    float range_m; /* beyond the box */
};
BRUME_BUFFER(brume_source_node, brume_source_node, 16);

BRUME_STRUCT(brume_source_tree) {
    brume_vec3 eye; /* in the space of its nodes */
    brume_uint count, leaf_size;
};

/* Consecutive triangles of an instance that emit. Runs are sorted by instance and triangle. */
BRUME_STRUCT(brume_emitter_run) {
    brume_uint instance, first_triangle, triangle_count;
    brume_uint place; /* in the tree */
};
BRUME_BUFFER(brume_emitter_run, brume_emitter_run, 16);

/* An alias table over the cells of the sky's map. */
#define BRUME_SKY_TABLE_WIDTH 256u
#define BRUME_SKY_TABLE_HEIGHT 128u

BRUME_STRUCT(brume_sky_cell) {
    float kept_share; /* of the draws that land here; the others go to `alias` */
    brume_uint alias;
    float density; /* of this cell, over that of a uniform choice */
};
BRUME_BUFFER(brume_sky_cell, brume_sky_cell, 4);

#endif
