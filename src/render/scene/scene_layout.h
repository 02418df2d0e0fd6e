/* The scene as the device holds it. For C and GLSL. */
#ifndef BRUME_SCENE_LAYOUT_H
#define BRUME_SCENE_LAYOUT_H

#include "format/bvh_layout.h"
#include "format/material.h"
#include "format/mesh_layout.h"

/* A mesh, or one pose of a mesh. */
BRUME_STRUCT(brume_gpu_geometry) {
    brume_vec3 center_mesh;
    brume_uint cluster_count;
    brume_vec3 half_size_mesh;
    brume_uint posed; /* then its clusters' own bounds do not hold */
    brume_vec3_buffer positions, previous_positions;
    brume_vertex_buffer vertices;
    brume_vertex_extra_buffer vertex_extras; /* may be 0 */
    brume_uvec4_buffer triangles;
    brume_cluster_buffer clusters;
    brume_uint_buffer cluster_vertices, cluster_triangles;
    brume_bvh_node_buffer nodes;
    brume_bvh_leaf_buffer leaves;
};
BRUME_BUFFER(brume_gpu_geometry, brume_gpu_geometry, 16);

#define BRUME_TRANSFORM_MIRRORED 1u
#define BRUME_TRANSFORM_MOVABLE 2u
/* An instance's transform has room for these too. */
#define BRUME_INSTANCE_IS_MATTE 4u /* a holdout, or a shadow catcher */
#define BRUME_INSTANCE_IS_CATCHER 8u
#define BRUME_INSTANCE_LEVEL_SHIFT 4u /* five bits: as in brume_placement */
#define BRUME_INSTANCE_GROUP_SHIFT 9u /* the bits from here on are its light group */

/* The translation is the matrix's plus `translation_low`. */
BRUME_STRUCT(brume_gpu_transform) {
    brume_matrix world_from_mesh;
    brume_vec3 translation_low;
    brume_uint flags;
};
BRUME_BUFFER(brume_gpu_transform, brume_gpu_transform, 16);

BRUME_STRUCT(brume_gpu_instance) {
    brume_gpu_transform transform;
    brume_uint geometry;
    brume_uint first_material_slot;
    brume_uint id; /* as in brume_placement */
    brume_uint moved_revision;
};
BRUME_BUFFER(brume_gpu_instance, brume_gpu_instance, 16);

/* Spans cut every instance's clusters into short runs: x is the instance and y its first cluster.
 * A triangle's name is its span, its cluster in the span and its place in the cluster, so that it
 * does not depend on the order of drawing. */
#define BRUME_SPAN_CLUSTERS 16u
#define BRUME_MAX_SPANS (1u << 22)

/* Every level of a texture is a rectangle on a page, inside a border that repeats it. */
#define BRUME_TEXTURE_BORDER 4u

BRUME_STRUCT(brume_gpu_texture) {
    brume_uint size; /* the width, and the height in the upper half */
    brume_uint kind;
    /* Of each level's border: x and y in blocks, 12 bits each, then the page. */
    brume_uint corners[14];
};
BRUME_BUFFER(brume_gpu_texture, brume_gpu_texture, 16);
BRUME_BUFFER(brume_material, brume_material_data, 16);

/* The renderer adds these to a material's flags. A surface may be opaque in some places, and
 * see-through or absent in others. */
#define BRUME_MATERIAL_HAS_HOLES 0x80000000u /* it is not opaque everywhere */
#define BRUME_MATERIAL_SEE_THROUGH 0x40000000u
#define BRUME_MATERIAL_NEVER_OPAQUE 0x20000000u

/* A surface that passes less light than this is drawn as opaque. */
#define BRUME_OPAQUE_BELOW 0.002f

#endif
