/* The bounding volume hierarchy that shaders traverse, after Ylitie, Karras and Laine, "Efficient
 * Incoherent Ray Traversal on GPUs Through Compressed Wide BVHs", 2017. For C and GLSL. */
#ifndef BRUME_BVH_LAYOUT_H
#define BRUME_BVH_LAYOUT_H

#include "base/shared_types.h"

#define BRUME_BVH_WIDTH 8u

/* A node's own box spans this many steps, centred in the 255 that a byte holds. */
#define BRUME_BVH_SPAN_STEPS 253.1f
/* Children's boxes grow by this much of a step, which covers the rounding in a ray's test. */
#define BRUME_BVH_MARGIN_STEPS (1.0f / 64.0f)
/* A leaf's box grows by this much of its size, which covers the rounding in a triangle's test. */
#define BRUME_BVH_LEAF_MARGIN 5e-7f

/* Eight slots, each holding a node, a leaf or nothing. Bit n of a slot's number tends to be set for
 * children on the high side of axis n, so a ray's octant gives an order from near to far. */
BRUME_STRUCT(brume_bvh_node) {
    brume_vec3 origin;
    brume_uint first_node; /* child nodes are consecutive, in the order of their slots */
    /* The bits of three floats. The low byte of x is also the mask of the slots that hold nodes,
     * and that of y the mask of those that hold leaves. */
    brume_uvec3 step;
    brume_uint first_leaf;
    /* For each axis, a byte a slot: the low planes in xy and the high ones in zw. A plane lies at
     * origin + byte * step. */
    brume_uvec4 planes[3];
};
BRUME_BUFFER(brume_bvh_node, brume_bvh_node, 16);

/* The triangles (a, b, c) and (b, a, d). A lone triangle has d = a. */
BRUME_STRUCT(brume_bvh_leaf) {
    brume_vec3 a;
    brume_uint first_triangle;
    brume_vec3 b;
    brume_uint second_triangle;
    brume_vec3 c;
    brume_uint part;
    brume_vec3 d;
    /* Bits 0 and 1: which corner of the first triangle is a. Bits 2 and 3: which of the second is
     * b. */
    brume_uint rotations;
};
BRUME_BUFFER(brume_bvh_leaf, brume_bvh_leaf, 16);

#endif
