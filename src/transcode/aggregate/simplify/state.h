/* A surface in the middle of being simplified. Only this folder looks inside. */
#pragma once

#include "transcode/aggregate/coverage.h"
#include "transcode/aggregate/simplify/complex.h"
#include "transcode/aggregate/simplify/queue.h"
#include "transcode/aggregate/simplify/simplify.h"
#include "transcode/aggregate/simplify/wedges.h"

typedef struct brume_simplifier_vertex {
    brume_quadric quadric; /* of the planes and attributes that it stands for */
    brume_vec3 position;
    float area, exposed_area; /* of the source that it stands for */
    uint8_t tile_sides;       /* a bit for each side of the group's box that it must stay on */
} brume_simplifier_vertex;

struct brume_simplifier {
    const brume_surface *source;
    brume_complex complex;
    brume_wedges wedges;
    brume_edge_queue queue;
    brume_thickets thickets;
    brume_simplifier_vertex *vertices;
    brume_skin *skins; /* for each vertex, or null */
    double exposed_area;
    float face_size; /* the side of a square with a face's mean area, once this stage is done */
    bool has_moved_borders;
};

static inline brume_vec3 brume_corner_position(const brume_simplifier *simplifier,
                                               uint32_t corner) {
    return simplifier->vertices[brume_corner_vertex(&simplifier->complex, corner)].position;
}

/* The face of a corner, starting at that corner. */
static inline brume_triangle brume_corner_triangle(const brume_simplifier *simplifier,
                                                   uint32_t corner) {
    return (brume_triangle){{brume_corner_position(simplifier, corner),
                             brume_corner_position(simplifier, brume_next_corner(corner)),
                             brume_corner_position(simplifier, brume_previous_corner(corner))}};
}

static inline float brume_vertex_exposure(const brume_simplifier_vertex *vertex) {
    return vertex->exposed_area / vertex->area;
}
