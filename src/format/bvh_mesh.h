/* A mesh's hierarchy, whose leaves are pairs of triangles. */
#pragma once

#include "format/bvh.h"
#include "format/mesh.h"

/* The caller frees both arrays. */
typedef struct brume_mesh_bvh {
    brume_bvh_node *nodes;
    brume_bvh_leaf *leaves;
    uint32_t node_count, leaf_count;
} brume_mesh_bvh;

/* Reads the mesh's positions and clusters. A mesh that deforms gets a tree that can be refitted. */
brume_mesh_bvh brume_mesh_bvh_build(const brume_mesh_data *mesh);
