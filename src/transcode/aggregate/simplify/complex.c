#include "transcode/aggregate/simplify/complex.h"

brume_complex brume_complex_create(const brume_surface *surface) {
    const uint32_t corner_count = 3 * surface->faces.count;
    brume_complex complex = {.face_count = surface->faces.count};
    uint32_t *edges = brume_surface_number_edges(surface, NULL, &complex.edge_count);
    complex.corners = brume_lists_create(surface->points.count, corner_count);
    complex.ends = brume_lists_create(surface->points.count, (size_t)2 * complex.edge_count);
    complex.sides = brume_lists_create(complex.edge_count, corner_count);
    complex.contrasts = brume_allocate(complex.edge_count, sizeof *complex.contrasts);
    for (uint32_t corner = 0; corner < corner_count; corner++)
        brume_lists_add(&complex.corners, brume_face_point(surface, corner / 3, corner % 3),
                        corner);
    for (uint32_t side = 0; side < corner_count; side++) {
        const uint32_t edge = edges[side];
        if (brume_edge_face_count(&complex, edge) == 0) {
            brume_lists_add(&complex.ends, brume_corner_vertex(&complex, side), 2 * edge);
            brume_lists_add(&complex.ends, brume_corner_vertex(&complex, brume_next_corner(side)),
                            2 * edge + 1);
        }
        brume_lists_add(&complex.sides, edge, side);
    }
    free(edges);
    return complex;
}

void brume_complex_free(brume_complex *complex) {
    brume_lists_free(&complex->corners);
    brume_lists_free(&complex->ends);
    brume_lists_free(&complex->sides);
    free(complex->contrasts);
}

static void remove_edge(brume_complex *complex, uint32_t edge) {
    brume_lists_remove(&complex->ends, 2 * edge);
    brume_lists_remove(&complex->ends, 2 * edge + 1);
}

void brume_complex_remove_face(brume_complex *complex, uint32_t face) {
    for (uint32_t corner = 3 * face; corner < 3 * face + 3; corner++) {
        const uint32_t edge = complex->sides.links[corner].owner;
        brume_lists_remove(&complex->corners, corner);
        brume_lists_remove(&complex->sides, corner);
        if (brume_edge_face_count(complex, edge) == 0)
            remove_edge(complex, edge);
    }
    complex->face_count--;
}

static uint32_t find_edge(const brume_complex *complex, uint32_t a, uint32_t b) {
    const bool is_a_shorter = complex->ends.heads[a].count < complex->ends.heads[b].count;
    BRUME_FOR_EACH_ITEM(end, &complex->ends, is_a_shorter ? a : b)
        if (brume_end_vertex(complex, end ^ 1) == (is_a_shorter ? b : a))
            return end / 2;
    return BRUME_NONE;
}

static void move_end(brume_complex *complex, uint32_t end, uint32_t vertex) {
    const uint32_t twin = find_edge(complex, vertex, brume_end_vertex(complex, end ^ 1));
    if (twin == BRUME_NONE) {
        brume_lists_remove(&complex->ends, end);
        brume_lists_add(&complex->ends, vertex, end);
        return;
    }
    complex->contrasts[twin] = BRUME_MAX(complex->contrasts[twin], complex->contrasts[end / 2]);
    brume_lists_move_all(&complex->sides, end / 2, twin);
    remove_edge(complex, end / 2);
}

void brume_complex_collapse(brume_complex *complex, uint32_t edge, uint32_t kept) {
    const uint32_t gone =
        brume_end_vertex(complex, 2 * edge + (brume_end_vertex(complex, 2 * edge) == kept));
    while (brume_edge_face_count(complex, edge) > 0)
        brume_complex_remove_face(complex, complex->sides.heads[edge].first / 3);
    while (complex->ends.heads[gone].count > 0)
        move_end(complex, complex->ends.heads[gone].first, kept);
    brume_lists_move_all(&complex->corners, gone, kept);
}
