#include "transcode/aggregate/simplify/cost.h"

#include "transcode/aggregate/simplify/tiles.h"
#include "transcode/shared/sequence.h"

/* The weights, against the squared distance to the source's planes. */
static const float SHADING_LENGTH = 0.05F; /* in face sizes, for normals that differ by 1 */
static const float BORDER_WEIGHT = 0.08F;
static const float SEAM_WEIGHT = 0.3F; /* at full contrast */
static const float AREA_WEIGHT = 0.1F;
static const float FLIP_WEIGHT = 2;
static const float LENGTH_WEIGHT = 1e-6F;
/* Far above any other, in a surface whose size is about 1. */
static const float CROWDED_COST = 100;

/* An edge's quadrics, and the places that its vertex may go to. */
typedef struct edge_study {
    uint32_t edge, vertices[2];
    brume_quadric lasting; /* what the new vertex inherits */
    brume_quadric whole;   /* with the borders and seams as they run now */
    brume_vec3 places[3];  /* the best for `whole` first */
    int place_count;
    float exposure;
    bool is_crowded;
} edge_study;

static void add_wedge_costs(const brume_simplifier *simplifier, edge_study *study) {
    const brume_complex *complex = &simplifier->complex;
    uint32_t last[2] = {BRUME_NONE, BRUME_NONE};
    BRUME_FOR_EACH_ITEM(side, &complex->sides, study->edge) {
        uint32_t pair[2];
        for (int i = 0; i < 2; i++)
            pair[i] = brume_wedge_of_corner(&simplifier->wedges,
                                            brume_side_corner(complex, side, study->vertices[i]));
        if (pair[0] != last[0] || pair[1] != last[1])
            brume_wedges_add_merge_cost(&simplifier->wedges, pair[0], pair[1],
                                        SHADING_LENGTH * simplifier->face_size, &study->lasting);
        memcpy(last, pair, sizeof last);
    }
}

/* These are not inherited: they go with the square of an edge's length, so the sum over the short
 * edges of the source would hold a long border far too loosely. */
static void add_sweeps(const brume_simplifier *simplifier, edge_study *study, int which) {
    const brume_complex *complex = &simplifier->complex;
    const brume_vec3 position = simplifier->vertices[study->vertices[which]].position;
    BRUME_FOR_EACH_ITEM(end, &complex->ends, study->vertices[which]) {
        const float weight = brume_edge_face_count(complex, end / 2) == 1
                                 ? BORDER_WEIGHT
                                 : SEAM_WEIGHT * complex->contrasts[end / 2];
        if (weight > 0 && (which == 0 || end / 2 != study->edge))
            brume_quadric_add_sweep(
                &study->whole, position,
                simplifier->vertices[brume_end_vertex(complex, end ^ 1)].position,
                weight * study->exposure);
    }
}

static brume_vec3 find_best_place(const brume_simplifier *simplifier, const edge_study *study,
                                  brume_vec3 a, brume_vec3 b) {
    const brume_surface_space *space = &simplifier->source->space;
    const brume_vec3 best = brume_quadric_minimize(&study->whole, glms_vec3_center(a, b));
    /* A little room lets a coarse shape cut through a round one instead of lying inside it. */
    const brume_vec3 room = glms_vec3_scale(glms_vec3_sub(space->max, space->min), 0.05F);
    return glms_vec3_minv(glms_vec3_maxv(best, glms_vec3_sub(space->min, room)),
                          glms_vec3_add(space->max, room));
}

static void list_places(const brume_simplifier *simplifier, edge_study *study) {
    const brume_simplifier_vertex *ends[2] = {&simplifier->vertices[study->vertices[0]],
                                              &simplifier->vertices[study->vertices[1]]};
    const bool is_pinned =
        !simplifier->has_moved_borders && (ends[0]->tile_sides || ends[1]->tile_sides);
    if (!is_pinned && !study->is_crowded)
        study->places[study->place_count++] =
            find_best_place(simplifier, study, ends[0]->position, ends[1]->position);
    for (int i = 0; i < 2; i++) {
        const uint32_t moved_count =
            brume_vertex_face_count(&simplifier->complex, study->vertices[1 - i]);
        if (moved_count > BRUME_CROWDED_FACES &&
            moved_count > brume_vertex_face_count(&simplifier->complex, study->vertices[i]))
            continue;
        if (!is_pinned || brume_tile_border_allows(simplifier, 2 * study->edge + 1 - i))
            study->places[study->place_count++] = ends[i]->position;
    }
}

static void study_edge(const brume_simplifier *simplifier, uint32_t edge, edge_study *study) {
    const brume_complex *complex = &simplifier->complex;
    const uint32_t a = brume_end_vertex(complex, 2 * edge);
    const uint32_t b = brume_end_vertex(complex, 2 * edge + 1);
    const brume_simplifier_vertex *first = &simplifier->vertices[a];
    const brume_simplifier_vertex *second = &simplifier->vertices[b];
    study->edge = edge;
    study->vertices[0] = a;
    study->vertices[1] = b;
    study->place_count = 0;
    study->exposure = (first->exposed_area + second->exposed_area) / (first->area + second->area);
    study->is_crowded = brume_vertex_face_count(complex, a) > BRUME_CROWDED_FACES ||
                        brume_vertex_face_count(complex, b) > BRUME_CROWDED_FACES;
    study->lasting = first->quadric;
    brume_quadric_add(&study->lasting, &second->quadric);
    if (!study->is_crowded)
        add_wedge_costs(simplifier, study);
    study->whole = study->lasting;
    /* Where all else is free, as on a plane, short edges go first and no fans form. */
    const double length_squared = glms_vec3_distance2(first->position, second->position);
    study->whole.c += LENGTH_WEIGHT * study->exposure * length_squared * length_squared;
    for (int which = 0; which < 2 && !study->is_crowded; which++)
        add_sweeps(simplifier, study, which);
    list_places(simplifier, study);
}

/* Planes alone let thin and small things vanish for next to nothing, and faces fold over. */
static double judge_faces(const brume_simplifier *simplifier, const edge_study *study,
                          brume_vec3 place) {
    const brume_complex *complex = &simplifier->complex;
    float lost_area = 0, flipped_area = 0;
    for (int which = 0; which < 2; which++)
        BRUME_FOR_EACH_ITEM(corner, &complex->corners, study->vertices[which]) {
            const uint32_t other = study->vertices[1 - which];
            brume_triangle triangle = brume_corner_triangle(simplifier, corner);
            const brume_vec3 before = brume_triangle_span(triangle);
            const float area_before = glms_vec3_norm(before);
            if (brume_corner_vertex(complex, brume_next_corner(corner)) == other ||
                brume_corner_vertex(complex, brume_previous_corner(corner)) == other) {
                lost_area += area_before / 2; /* both ends see it */
                continue;
            }
            triangle.corners[0] = place;
            const brume_vec3 after = brume_triangle_span(triangle);
            const float area_after = glms_vec3_norm(after);
            lost_area += area_before - area_after;
            if (glms_vec3_dot(before, after) <= 0)
                flipped_area += area_after + 0.01F * area_before;
        }
    const double face_area = (double)simplifier->face_size * simplifier->face_size;
    const double change = fabsf(lost_area);
    return study->exposure *
           (AREA_WEIGHT * change * (face_area + change) + FLIP_WEIGHT * flipped_area * face_area);
}

/* Among equal leaves, those that go must be spread evenly, whatever order they came in. */
static float finish_cost(const edge_study *study, double cost) {
    const float jitter = 1 + 0.02F * brume_fraction_of(brume_scramble(study->edge));
    return (float)cost * jitter + (study->is_crowded ? CROWDED_COST : 0);
}

float brume_estimate_collapse(const brume_simplifier *simplifier, uint32_t edge) {
    edge_study study;
    study_edge(simplifier, edge, &study);
    double least = INFINITY;
    for (int place = 0; place < study.place_count; place++) {
        const double cost = brume_quadric_at(&study.whole, study.places[place]);
        least = BRUME_MIN(least, cost);
    }
    return finish_cost(&study, least);
}

brume_collapse brume_plan_collapse(const brume_simplifier *simplifier, uint32_t edge) {
    edge_study study;
    study_edge(simplifier, edge, &study);
    brume_collapse collapse = {.edge = edge, .quadric = study.lasting};
    double least = INFINITY;
    for (int place = 0; place < study.place_count; place++) {
        double cost = brume_quadric_at(&study.whole, study.places[place]);
        if (cost < least && !study.is_crowded)
            cost += judge_faces(simplifier, &study, study.places[place]);
        if (cost < least) {
            least = cost;
            collapse.position = study.places[place];
        }
    }
    collapse.cost = finish_cost(&study, least);
    return collapse;
}
