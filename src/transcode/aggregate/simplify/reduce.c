/* The loop of collapses. */
#include "transcode/aggregate/simplify/cost.h"
#include "transcode/aggregate/simplify/skin.h"

static void queue_edge(brume_simplifier *simplifier, uint32_t edge) {
    brume_edge_queue_set(&simplifier->queue, edge, brume_estimate_collapse(simplifier, edge));
}

static void queue_all_edges(brume_simplifier *simplifier) {
    brume_edge_queue_clear(&simplifier->queue);
    for (uint32_t edge = 0; edge < simplifier->complex.edge_count; edge++)
        if (brume_edge_face_count(&simplifier->complex, edge) > 0)
            queue_edge(simplifier, edge);
}

/* Whether two faces at a vertex, given by their corners there, draw the same. */
static bool is_repeat(const brume_simplifier *simplifier, uint32_t corner, uint32_t other) {
    const brume_complex *complex = &simplifier->complex;
    const uint32_t next = brume_corner_vertex(complex, brume_next_corner(corner));
    const uint32_t previous = brume_corner_vertex(complex, brume_previous_corner(corner));
    const uint32_t other_next = brume_corner_vertex(complex, brume_next_corner(other));
    const uint32_t other_previous = brume_corner_vertex(complex, brume_previous_corner(other));
    return (next == other_next && previous == other_previous) ||
           (next == other_previous && previous == other_next &&
            brume_face_slot(simplifier->source, other / 3)->state & BRUME_STATE_DOUBLE_SIDED);
}

static void remove_repeated_faces(brume_simplifier *simplifier, uint32_t vertex) {
    brume_complex *complex = &simplifier->complex;
    for (uint32_t corner = complex->corners.heads[vertex].first, next; corner != BRUME_NONE;
         corner = next) {
        next = complex->corners.links[corner].next;
        BRUME_FOR_EACH_ITEM(side, &complex->sides, complex->sides.links[corner].owner)
            if (side != corner &&
                is_repeat(simplifier, corner, brume_side_corner(complex, side, vertex))) {
                brume_complex_remove_face(complex, corner / 3);
                break;
            }
    }
}

static void merge_wedges(brume_simplifier *simplifier, uint32_t edge, uint32_t kept, uint32_t gone,
                         float share) {
    const brume_complex *complex = &simplifier->complex;
    brume_wedges *wedges = &simplifier->wedges;
    BRUME_FOR_EACH_ITEM(side, &complex->sides, edge) {
        const uint32_t a = brume_wedge_of_corner(wedges, brume_side_corner(complex, side, kept));
        const uint32_t b = brume_wedge_of_corner(wedges, brume_side_corner(complex, side, gone));
        if (a != b)
            brume_wedges_merge(wedges, a, b, share);
    }
}

static void merge_vertices(brume_simplifier *simplifier, const brume_collapse *collapse,
                           uint32_t kept, uint32_t gone) {
    brume_simplifier_vertex *vertex = &simplifier->vertices[kept];
    const brume_simplifier_vertex *other = &simplifier->vertices[gone];
    const brume_vec3 along = glms_vec3_sub(other->position, vertex->position);
    const float reach = glms_vec3_dot(glms_vec3_sub(collapse->position, vertex->position), along);
    const float share = glm_clamp_zo(reach / (glms_vec3_norm2(along) + FLT_MIN));
    merge_wedges(simplifier, collapse->edge, kept, gone, share);
    if (simplifier->skins)
        simplifier->skins[kept] =
            brume_skin_blend(&simplifier->skins[kept], &simplifier->skins[gone], share);
    vertex->position = collapse->position;
    vertex->quadric = collapse->quadric;
    vertex->area += other->area;
    vertex->exposed_area += other->exposed_area;
    vertex->tile_sides |= other->tile_sides;
}

static void apply_collapse(brume_simplifier *simplifier, const brume_collapse *collapse) {
    brume_complex *complex = &simplifier->complex;
    const uint32_t a = brume_end_vertex(complex, 2 * collapse->edge);
    const uint32_t b = brume_end_vertex(complex, 2 * collapse->edge + 1);
    const bool keeps_a = brume_vertex_face_count(complex, a) >= brume_vertex_face_count(complex, b);
    const uint32_t kept = keeps_a ? a : b;
    merge_vertices(simplifier, collapse, kept, keeps_a ? b : a);
    brume_complex_collapse(complex, collapse->edge, kept);
    if (brume_vertex_face_count(complex, kept) > 2 * BRUME_CROWDED_FACES)
        return;
    remove_repeated_faces(simplifier, kept);
    BRUME_FOR_EACH_ITEM(end, &complex->ends, kept)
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
            apply_collapse(simplifier, &collapse);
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
