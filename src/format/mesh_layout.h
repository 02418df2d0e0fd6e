/* The parts of a mesh that shaders read. For C and GLSL. */
#ifndef BRUME_MESH_LAYOUT_H
#define BRUME_MESH_LAYOUT_H

#include "base/shared_types.h"

/* The most triangles, and the most distinct positions, in a cluster. */
#define BRUME_CLUSTER_SIZE 64u

/* Neighbouring triangles of one part, or of one batch of an aggregate, culled and rasterised
 * together. */
BRUME_STRUCT(brume_cluster) {
    brume_vec3 center_mesh; /* of the bounding box, at rest */
    brume_uint first_triangle;
    brume_vec3 half_size_mesh;
    brume_uint first_vertex; /* in cluster_vertices */
    brume_uint triangle_count;
    brume_uint vertex_count;
    brume_uint part;
    brume_uint unused;
};
BRUME_BUFFER(brume_cluster, brume_cluster, 16);

/* Normals and tangents are octahedral, as two 16-bit SNORMs with x in the low half: z is
 * 1 - |x| - |y|, and where that is negative, (x, y) becomes (1 - |y|, 1 - |x|) with its signs kept.
 * Bit 0 of a tangent is set where glTF's w is -1. Either may be absent from a vertex: */
#define BRUME_NO_DIRECTION 0x80008000u

BRUME_STRUCT(brume_vertex) {
    brume_uint normal;  /* absent: the triangle is flat shaded */
    brume_uint tangent; /* absent: it comes from the triangle's UVs */
    brume_vec2 uv;
};
BRUME_BUFFER(brume_vertex, brume_vertex, 16);

/* What few meshes have. */
BRUME_STRUCT(brume_vertex_extra) {
    brume_vec2 second_uv;
    brume_uvec2 color; /* linear RGBA, as four 16-bit UNORMs */
};
BRUME_BUFFER(brume_vertex_extra, brume_vertex_extra, 16);

/* An influence holds a joint in its low half and a weight in its high half. A vertex's weights
 * descend and sum to this, or are all zero if no joint moves it. */
#define BRUME_FULL_WEIGHT 65535u

/* What one morph target adds to one vertex. */
BRUME_STRUCT(brume_morph_offset) {
    brume_vec3 position, normal, tangent;
    brume_uint target;
};
BRUME_BUFFER(brume_morph_offset, brume_morph_offset, 8);

#endif
