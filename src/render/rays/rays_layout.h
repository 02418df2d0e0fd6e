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

/* Of an instance in the driver's hierarchy. */
#define BRUME_MASK_OF_ALL 1u
#define BRUME_MASK_WITH_HOLES 2u

/* The variants of the passes of the two views of rays. */
#define BRUME_DIFFUSE_RAYS 0u
#define BRUME_SHADOW_RAYS 2u

/* A pixel's ray in those views. Its reach is 0 if it has none. */
BRUME_STRUCT(brume_shown_ray) {
    brume_vec3 origin;
    float reach;
    brume_vec3 direction;
    float grey_distance; /* that shows as half of white */
};
BRUME_BUFFER(brume_shown_ray, brume_shown_ray, 16);

#endif
