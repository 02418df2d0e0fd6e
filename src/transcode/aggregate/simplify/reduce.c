/* The loop of collapses. */
#include "transcode/aggregate/simplify/collapse.h"
#include "transcode/aggregate/simplify/sweep.h"

enum {
    LEAST_SWEPT_FACES = 1 << 14
};

static void queue_edge(brume_simplifier *simplifier, uint32_t edge) {
    brume_edge_queue_set(&simplifier->queue, edge, brume_estimate_collapse(simplifier, edge));
}

static void queue_all_edges(brume_simplifier *simplifier) {
    brume_edge_queue_clear(&simplifier->queue);
    for (uint32_t edge = 0; edge < simplifier->complex.edge_count; edge++)
        if (brume_edge_face_count(&simplifier->complex, edge) > 0)
            queue_edge(simplifier, edge);
}

static void queue_edges_around(brume_simplifier *simplifier, uint32_t vertex) {
    if (brume_vertex_face_count(&simplifier->complex, vertex) > 2 * BRUME_CROWDED_FACES)
        return;
    BRUME_FOR_EACH_ITEM(end, &simplifier->complex.ends, vertex)
        queue_edge(simplifier, end / 2);
}

/* The queue holds estimates, so an edge's whole cost may send it back. False if none is left that
 * can collapse. */
static bool collapse_cheapest(brume_simplifier *simplifier, uint32_t target) {
    brume_edge_queue *queue = &simplifier->queue;
    while (queue->count > 0 && isfinite(queue->heap[0].cost)) {
        const brume_queued_edge next = brume_edge_queue_pop(queue);
        const uint32_t lost_count = brume_edge_face_count(&simplifier->complex, next.edge);
        const uint32_t left_count = simplifier->complex.face_count - lost_count;
        /* The edge may be gone, or be the spine of a book that would take all the pages along. */
        if (lost_count == 0 || left_count < (target + 1) / 2)
            continue;
        const brume_collapse collapse = brume_plan_collapse(simplifier, next.edge);
        if (isfinite(collapse.cost) &&
            (queue->count == 0 || collapse.cost <= queue->heap[0].cost)) {
            queue_edges_around(simplifier, brume_apply_collapse(simplifier, &collapse));
            return true;
        }
        brume_edge_queue_set(queue, next.edge, collapse.cost);
    }
    return false;
}

/* For when every edge has nearly all the faces, as on a triangle with a back. */
static void remove_last_faces(brume_simplifier *simplifier, uint32_t target) {
    brume_complex *complex = &simplifier->complex;
    for (uint32_t face = simplifier->source->faces.count; complex->face_count > target;)
        if (brume_complex_has_face(complex, --face))
            brume_complex_remove_face(complex, face);
}

static bool has_pinned_vertices(const brume_simplifier *simplifier) {
    for (uint32_t vertex = 0; vertex < simplifier->source->points.count; vertex++)
        if (simplifier->vertices[vertex].tile_sides)
            return !simplifier->has_moved_borders;
    return false;
}

/* Costs go by the size that faces are about to have, so each halving finds them anew. */
static void run_stage(brume_simplifier *simplifier, uint32_t target) {
    const uint32_t first_count = simplifier->complex.face_count;
    simplifier->face_size = (float)sqrt(simplifier->exposed_area / target);
    if (target >= LEAST_SWEPT_FACES)
        brume_sweep_towards(simplifier, target);
    queue_all_edges(simplifier);
    while (simplifier->complex.face_count > target && collapse_cheapest(simplifier, target)) {
    }
    if (simplifier->complex.face_count < first_count)
        return;
    if (has_pinned_vertices(simplifier))
        simplifier->has_moved_borders = true;
    else
        remove_last_faces(simplifier, target);
}

void brume_simplifier_reduce(brume_simplifier *simplifier, uint32_t face_count) {
    face_count = BRUME_MAX(face_count, 1);
    while (simplifier->complex.face_count > face_count)
        run_stage(simplifier, BRUME_MAX(simplifier->complex.face_count / 2, face_count));
}

bool brume_simplifier_has_moved_borders(const brume_simplifier *simplifier) {
    return simplifier->has_moved_borders;
}
