/* How vertices, edges and faces touch, with any number of faces on an edge (Liu, Zhang and Yuksel,
 * "Simplifying Textured Triangle Meshes in the Wild"). Vertices are the source's points, and faces
 * keep their numbers.
 *
 * Face f has the corners 3f, 3f + 1 and 3f + 2, and side n runs from corner n to the next.
 * Edge e has the ends 2e and 2e + 1. An edge lasts as long as it has a face. */
#pragma once

#include "transcode/aggregate/simplify/lists.h"
#include "transcode/aggregate/surface.h"

typedef struct brume_complex {
    brume_lists corners; /* by vertex */
    brume_lists ends;    /* by vertex */
    brume_lists sides;   /* by edge */
    /* For each edge, how much it shows when it moves sideways over the surface: a seam's contrast.
     * Edges that merge keep the greater. */
    float *contrasts;
    uint32_t edge_count; /* at the start */
    uint32_t face_count; /* now */
} brume_complex;

brume_complex brume_complex_create(const brume_surface *surface);
void brume_complex_free(brume_complex *complex);

void brume_complex_remove_face(brume_complex *complex, uint32_t face);
/* Removes the faces on the edge, and hands all else of its other vertex to `kept`. The time goes
 * with the other vertex's faces. */
void brume_complex_collapse(brume_complex *complex, uint32_t edge, uint32_t kept);

static inline uint32_t brume_next_corner(uint32_t corner) {
    return corner % 3 == 2 ? corner - 2 : corner + 1;
}

static inline uint32_t brume_previous_corner(uint32_t corner) {
    return corner % 3 == 0 ? corner + 2 : corner - 1;
}

static inline uint32_t brume_corner_vertex(const brume_complex *complex, uint32_t corner) {
    return complex->corners.links[corner].owner;
}

static inline uint32_t brume_end_vertex(const brume_complex *complex, uint32_t end) {
    return complex->ends.links[end].owner;
}

static inline uint32_t brume_edge_face_count(const brume_complex *complex, uint32_t edge) {
    return complex->sides.heads[edge].count;
}

static inline uint32_t brume_vertex_face_count(const brume_complex *complex, uint32_t vertex) {
    return complex->corners.heads[vertex].count;
}

static inline bool brume_complex_has_face(const brume_complex *complex, uint32_t face) {
    return brume_corner_vertex(complex, 3 * face) != BRUME_NONE;
}

/* Of the two corners that a side joins, the one at `vertex`. */
static inline uint32_t brume_side_corner(const brume_complex *complex, uint32_t side,
                                         uint32_t vertex) {
    return brume_corner_vertex(complex, side) == vertex ? side : brume_next_corner(side);
}
