/* A group's triangles in one space: the baked source, or a level that was made from it. */
#pragma once

#include "format/mesh_vertices.h"
#include "transcode/aggregate/palette.h"
#include "transcode/aggregate/triangle.h"

/* Weights descend and sum to 1. They are all zero at a point that is not skinned. */
typedef struct brume_skin {
    uint16_t bones[BRUME_MAX_INFLUENCES];
    float weights[BRUME_MAX_INFLUENCES];
} brume_skin;

/* Vertices on a seam share a point. */
typedef struct brume_surface_vertex {
    uint32_t point;
    brume_vec3 normal;  /* zero for flat shading */
    brume_vec4 tangent; /* zero if there is none */
    brume_vec2 uvs[2];
    brume_vec4 color;
} brume_surface_vertex;

typedef struct brume_face {
    uint32_t vertices[3];
    uint32_t slot;
    float exposure; /* how much it shows from outside: 1 if nothing is in front of it */
} brume_face;

/* Points are scaled to a size of about 1, in a way that floats can undo exactly. */
typedef struct brume_surface_space {
    brume_dvec3 origin; /* a point is at origin + unit * point in the group */
    double unit;
    brume_vec3 min, max; /* of the source's points */
} brume_surface_space;

typedef struct brume_surface {
    const brume_palette *palette;
    brume_surface_space space;
    BRUME_ARRAY(brume_vec3) points;
    BRUME_ARRAY(brume_skin) skins; /* for each point; empty unless some part is skinned */
    BRUME_ARRAY(brume_surface_vertex) vertices;
    BRUME_ARRAY(brume_face) faces;
} brume_surface;

void brume_surface_free(brume_surface *surface);

static inline const brume_surface_vertex *brume_face_vertex(const brume_surface *surface,
                                                            size_t face, int corner) {
    return &surface->vertices.items[surface->faces.items[face].vertices[corner]];
}

static inline uint32_t brume_face_point(const brume_surface *surface, size_t face, int corner) {
    return brume_face_vertex(surface, face, corner)->point;
}

static inline const brume_palette_slot *brume_face_slot(const brume_surface *surface, size_t face) {
    return &surface->palette->slots[surface->faces.items[face].slot];
}

static inline brume_triangle brume_face_triangle(const brume_surface *surface, size_t face) {
    const brume_vec3 *points = surface->points.items;
    return (brume_triangle){{points[brume_face_point(surface, face, 0)],
                             points[brume_face_point(surface, face, 1)],
                             points[brume_face_point(surface, face, 2)]}};
}

static inline float brume_face_area(const brume_surface *surface, size_t face) {
    return brume_triangle_area(brume_face_triangle(surface, face));
}

static inline float brume_surface_diagonal(const brume_surface *surface) {
    return glms_vec3_distance(surface->space.min, surface->space.max);
}

double brume_surface_area(const brume_surface *surface);

/* How many faces' boxes hold a typical face's centre. Every ray or search that starts there must
 * try them all, so a pile of coincident faces or a huge fan makes each very slow. */
uint32_t brume_surface_estimate_overlap(const brume_surface *surface);

/* The texture times the vertices' colours, filtered over about `area` of the surface. */
brume_vec3 brume_face_color(const brume_surface *surface, size_t face, brume_vec3 shares,
                            float area);

/* For each corner, a number for the edge that starts at it, which all faces on that edge share.
 * `names` stand in for the points' indices unless null. The caller frees the numbers. */
uint32_t *brume_surface_number_edges(const brume_surface *surface, const uint32_t *names,
                                     uint32_t *edge_count);

/* For each point, the least point of its connected piece. The caller frees them. */
uint32_t *brume_surface_find_pieces(const brume_surface *surface);

/* Gives equal items one number, in the order in which they first appear. The caller frees them. */
uint32_t *brume_number_items(const void *items, size_t count, size_t item_bytes,
                             uint32_t *distinct_count);

/* An array of BRUME_NONE, for the caller to free. */
uint32_t *brume_allocate_indices(size_t count);
