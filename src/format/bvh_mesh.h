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

/* The box of a leaf that is not cut, with its margin. */
brume_bounds brume_bvh_leaf_bounds(const brume_bvh_leaf *leaf);

/* For each corner of each triangle, its vertex in `cluster_vertices`. The caller frees it. */
uint32_t *brume_mesh_weld_corners(const brume_mesh_data *mesh);
