/* Groups triangles into compact clusters. */
#pragma once

#include "format/mesh.h"

/* One cluster, with vertices named as in the input. */
typedef struct brume_cluster_draft {
    uint32_t vertex_count, triangle_count;
    uint32_t vertices[BRUME_CLUSTER_SIZE];  /* welded */
    uint32_t triangles[BRUME_CLUSTER_SIZE]; /* indices of the input's triangles */
    uint32_t corners[BRUME_CLUSTER_SIZE];   /* as brume_mesh_data's cluster_triangles */
} brume_cluster_draft;

typedef void brume_cluster_function(void *user, const brume_cluster_draft *draft);

typedef struct brume_cluster_input {
    const brume_uvec3 *triangles; /* each with three different welded vertices */
    const brume_vec3 *positions;
    uint32_t triangle_count, vertex_count;
} brume_cluster_input;

/* Calls `receive` for each cluster, neighbours in space close together. */
void brume_build_clusters(const brume_cluster_input *input, brume_cluster_function *receive,
                          void *user);
