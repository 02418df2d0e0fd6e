/* The runtime form of a mesh: clustered triangles, packed vertices and a bottom-level BVH. */
#pragma once

#include "base/affine.h"
#include "base/hash.h"
#include "format/bvh_layout.h"
#include "format/mesh_layout.h"

enum {
    BRUME_MESH_MAX_TRIANGLES = 1 << 27,
    BRUME_MESH_MAX_VERTICES = 1 << 27,
    BRUME_MESH_MAX_MORPHS = 1 << 12,
    BRUME_MESH_MAX_MORPH_OFFSETS = 1 << 28
};

#define BRUME_MESH_MAX_COORDINATE 1e15f

/* Offsets for each vertex of a part, three floats each. Any may be null. */
typedef struct brume_morph_source {
    const float *positions, *normals, *tangents;
} brume_morph_source;

/* Triangles with one material. Arrays are tightly packed; all but `positions` may be null. */
typedef struct brume_part_source {
    uint32_t vertex_count, triangle_count;
    const uint32_t *indices;  /* counter-clockwise; null means 0, 1, 2, ... */
    const float *positions;   /* 3 a vertex */
    const float *normals;     /* 3 */
    const float *tangents;    /* 4 */
    const float *uvs[2];      /* 2 */
    const float *colors;      /* 4, linear */
    uint32_t influence_count; /* joints a vertex: 0, 4 or 8 */
    const uint16_t *joints;
    const float *weights;
    const brume_morph_source *morphs; /* morph_count of them */
    const uint32_t *slots;            /* see brume_mesh_source; 1 a triangle */
} brume_part_source;

typedef struct brume_mesh_source {
    const brume_part_source *parts;
    uint32_t part_count, morph_count;
    /* If not 0, the parts are batches, and the mesh gets this many parts instead: each triangle's
     * slot is its part, and a cluster has that of its first triangle. */
    uint32_t slot_count;
} brume_mesh_source;

/* Points into the bytes that it was decoded from. */
typedef struct brume_mesh_data {
    brume_hash hash; /* of everything below */
    /* Subtracted from the source's positions, to keep floats small. Zero if the mesh deforms. */
    brume_dvec3 origin;
    brume_box bounds; /* of `positions`; empty if there are no triangles */
    uint32_t part_count, vertex_count, triangle_count, cluster_count, cluster_vertex_count;
    uint32_t joint_count; /* highest weighted joint plus one; 0 if not skinned */
    uint32_t morph_count;

    const brume_vec3 *positions;
    const brume_vertex *vertices;
    const brume_vertex_extra *vertex_extras; /* may be null */
    const brume_uvec4 *triangles;            /* three vertices and the part, in cluster order */

    const brume_cluster *clusters;
    /* Indices of positions. Vertices that always coincide share an entry within a cluster. */
    const uint32_t *cluster_vertices;
    /* For each triangle: its corners among its cluster's vertices, in bytes 0, 1 and 2. */
    const uint32_t *cluster_triangles;

    uint32_t influence_count;   /* 0, 4 or 8 */
    const uint32_t *influences; /* influence_count a vertex */
    /* Of the vertices that each joint moves, at rest; then of those that no joint moves. */
    const brume_box *joint_bounds;

    uint32_t morph_offset_count;
    /* Vertex n has the offsets from morph_starts[n] up to morph_starts[n + 1]. */
    const uint32_t *morph_starts;
    const brume_morph_offset *morph_offsets; /* only those that are not zero */
    const brume_box *morph_bounds;           /* of each target's position offsets, and zero */

    uint32_t bvh_node_count, bvh_leaf_count;
    const brume_bvh_node *bvh_nodes; /* the root first */
    const brume_bvh_leaf *bvh_leaves;
} brume_mesh_data;

/* Checks the source (indices in range, finite positions) and appends its runtime form. The same
 * source always gives the same bytes. Vertices and triangles are reordered. Triangles with two
 * corners in one place, exact repeats and unused vertices are dropped. */
bool brume_mesh_encode(const brume_mesh_source *source, brume_writer *writer, brume_error *error);
/* Appends a mesh of other triangles between the vertices of `finer`, which has no slots. They are
 * given as its own are: a part's together, and between that part's vertices. */
void brume_mesh_encode_coarser(const brume_mesh_data *finer, const brume_uvec4 *triangles,
                               uint32_t triangle_count, brume_writer *writer);
bool brume_mesh_decode(brume_reader *reader, brume_mesh_data *mesh, brume_error *error);

/* With its origin added again. */
static inline brume_box brume_mesh_source_bounds(const brume_mesh_data *mesh) {
    return (brume_box){brume_dvec3_add(mesh->bounds.min, mesh->origin),
                       brume_dvec3_add(mesh->bounds.max, mesh->origin)};
}

brume_affine brume_matrix_widen(const brume_matrix *matrix);

/* Holds every vertex in that pose. Either array is null if the mesh does not deform that way. */
brume_box brume_mesh_posed_bounds(const brume_mesh_data *mesh, const brume_matrix *mesh_from_bind,
                                  const float *morph_weights);
