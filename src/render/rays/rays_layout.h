/* The top level of the ray-tracing hierarchy. For C and GLSL. */
#ifndef BRUME_RAYS_LAYOUT_H
#define BRUME_RAYS_LAYOUT_H

#include "format/bvh_layout.h"

/* Above an instance's number, bit n % 8 is set if its part n has holes. */
#define BRUME_RAY_HOLES_SHIFT 24u

/* A leaf of the top level. */
BRUME_STRUCT(brume_ray_instance) {
    /* The linear part is the inverse's, but the translation is the instance's own, high part first,
     * so that it can be taken from a ray's origin without loss. */
    brume_matrix mesh_from_world;
    brume_vec3 translation_low;
    brume_uint instance; /* with the parts that have holes */
    brume_bvh_node_buffer nodes;
    brume_bvh_leaf_buffer leaves;
};
BRUME_BUFFER(brume_ray_instance, brume_ray_instance, 16);

#endif
