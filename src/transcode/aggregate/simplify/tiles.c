#include "transcode/aggregate/simplify/tiles.h"

static const float TOLERANCE = 1e-6F;
static const float LEAST_SHARE_ON_SIDES = 0.7F;
/* Against the group's diagonal. The open ends of a wire make no tile. */
static const float LEAST_LENGTH_ON_SIDES = 0.1F;

typedef struct piece_border {
    float length, length_on_sides;
    uint8_t missed_sides; /* those that some edge on a side does not lie in */
    uint8_t shared_sides; /* those that the whole piece lies in, which are none of its sides */
} piece_border;

static uint8_t find_sides(const brume_surface_space *space, brume_vec3 point) {
    uint8_t sides = 0;
    for (int axis = 0; axis < 3; axis++) {
        sides |= (point.raw[axis] - space->min.raw[axis] <= TOLERANCE) << 2 * axis;
        sides |= (space->max.raw[axis] - point.raw[axis] <= TOLERANCE) << (2 * axis + 1);
    }
    return sides;
}

/* The sides that an open edge lies in. */
static uint8_t find_edge_sides(const brume_simplifier *simplifier, uint32_t edge,
                               const piece_border *border) {
    uint8_t sides = ~border->shared_sides;
    for (uint32_t end = 2 * edge; end < 2 * edge + 2; end++)
        sides &=
            find_sides(&simplifier->source->space,
                       simplifier->vertices[brume_end_vertex(&simplifier->complex, end)].position);
    return sides;
}

static piece_border *measure_borders(const brume_simplifier *simplifier, const uint32_t *pieces) {
    const brume_surface *source = simplifier->source;
    const brume_complex *complex = &simplifier->complex;
    piece_border *borders = brume_allocate(source->points.count, sizeof *borders);
    for (uint32_t point = 0; point < source->points.count; point++) {
        const uint8_t sides = find_sides(&source->space, source->points.items[point]);
        piece_border *border = &borders[pieces[point]];
        border->shared_sides = pieces[point] == point ? sides : border->shared_sides & sides;
    }
    for (uint32_t edge = 0; edge < complex->edge_count; edge++) {
        if (brume_edge_face_count(complex, edge) != 1)
            continue;
        const uint32_t a = brume_end_vertex(complex, 2 * edge);
        const uint32_t b = brume_end_vertex(complex, 2 * edge + 1);
        piece_border *border = &borders[pieces[a]];
        const float length = glms_vec3_distance(source->points.items[a], source->points.items[b]);
        const uint8_t sides = find_edge_sides(simplifier, edge, border);
        border->length += length;
        border->length_on_sides += sides ? length : 0;
        border->missed_sides |= sides ? ~sides : 0;
    }
    return borders;
}

/* A border that lies in one side alone is the foot of a dome or a house. */
static bool is_tile(const brume_surface *source, const piece_border *border) {
    return border->missed_sides == UINT8_MAX &&
           border->length_on_sides > LEAST_SHARE_ON_SIDES * border->length &&
           border->length_on_sides > LEAST_LENGTH_ON_SIDES * brume_surface_diagonal(source);
}

void brume_pin_tile_borders(brume_simplifier *simplifier) {
    const brume_complex *complex = &simplifier->complex;
    uint32_t *pieces = brume_surface_find_pieces(simplifier->source);
    piece_border *borders = measure_borders(simplifier, pieces);
    for (uint32_t end = 0; end < 2 * complex->edge_count; end++) {
        const uint32_t vertex = brume_end_vertex(complex, end), edge = end / 2;
        if (brume_edge_face_count(complex, edge) == 1 &&
            is_tile(simplifier->source, &borders[pieces[vertex]]) &&
            brume_face_slot(simplifier->source, complex->sides.heads[edge].first / 3)->bone == 0)
            simplifier->vertices[vertex].tile_sides |=
                find_edge_sides(simplifier, edge, &borders[pieces[vertex]]);
    }
    free(borders);
    free(pieces);
}

static bool lies_between(brume_vec3 point, brume_vec3 a, brume_vec3 b) {
    const brume_vec3 to_a = glms_vec3_sub(a, point), to_b = glms_vec3_sub(b, point);
    return glms_vec3_dot(to_a, to_b) < 0 &&
           glms_vec3_norm(glms_vec3_cross(to_a, to_b)) <= TOLERANCE / 8 * glms_vec3_distance(a, b);
}

bool brume_tile_border_allows(const brume_simplifier *simplifier, uint32_t end) {
    const brume_complex *complex = &simplifier->complex;
    const brume_simplifier_vertex *vertices = simplifier->vertices;
    const uint32_t vertex = brume_end_vertex(complex, end);
    if (!vertices[vertex].tile_sides)
        return true;
    const brume_simplifier_vertex *target = &vertices[brume_end_vertex(complex, end ^ 1)];
    if (brume_edge_face_count(complex, end / 2) != 1 || !target->tile_sides)
        return false;
    BRUME_FOR_EACH_ITEM(other, &complex->ends, vertex)
        if (other != end && brume_edge_face_count(complex, other / 2) == 1 &&
            !lies_between(vertices[vertex].position, target->position,
                          vertices[brume_end_vertex(complex, other ^ 1)].position))
            return false;
    return true;
}
