#include "transcode/aggregate/simplify/collapse.h"

#include "transcode/aggregate/simplify/skin.h"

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

uint32_t brume_apply_collapse(brume_simplifier *simplifier, const brume_collapse *collapse) {
    brume_complex *complex = &simplifier->complex;
    const uint32_t a = brume_end_vertex(complex, 2 * collapse->edge);
    const uint32_t b = brume_end_vertex(complex, 2 * collapse->edge + 1);
    const bool keeps_a = brume_vertex_face_count(complex, a) >= brume_vertex_face_count(complex, b);
    const uint32_t kept = keeps_a ? a : b;
    merge_vertices(simplifier, collapse, kept, keeps_a ? b : a);
    brume_complex_collapse(complex, collapse->edge, kept);
    if (brume_vertex_face_count(complex, kept) <= 2 * BRUME_CROWDED_FACES)
        remove_repeated_faces(simplifier, kept);
    return kept;
}
