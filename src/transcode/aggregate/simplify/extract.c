/* From a simplifier's state to a surface. */
#include "transcode/aggregate/simplify/state.h"

/* The cosine between a shading normal and its face, under which it may be replaced. */
static const float LEAST_AGREEMENT = 0.6F;

typedef struct extraction {
    const brume_simplifier *simplifier;
    brume_surface surface;
    uint32_t *points;              /* for each vertex of the simplifier */
    uint32_t *vertices;            /* for each wedge */
    BRUME_ARRAY(uint32_t) origins; /* see brume_restore_coverage */
} extraction;

static uint32_t add_point(extraction *state, uint32_t vertex) {
    const brume_simplifier *simplifier = state->simplifier;
    if (state->points[vertex] == BRUME_NONE) {
        state->points[vertex] = state->surface.points.count;
        brume_array_push(&state->surface.points, simplifier->vertices[vertex].position);
        brume_array_push(&state->origins,
                         simplifier->vertices[vertex].tile_sides ? BRUME_NONE : vertex);
        if (simplifier->skins)
            brume_array_push(&state->surface.skins, simplifier->skins[vertex]);
    }
    return state->points[vertex];
}

static uint32_t add_vertex(extraction *state, uint32_t corner) {
    const brume_simplifier *simplifier = state->simplifier;
    const uint32_t wedge = brume_wedge_of_corner(&simplifier->wedges, corner);
    if (state->vertices[wedge] == BRUME_NONE) {
        brume_surface_vertex vertex = brume_wedge_vertex(&simplifier->wedges, wedge,
                                                         brume_corner_position(simplifier, corner));
        vertex.point = add_point(state, brume_corner_vertex(&simplifier->complex, corner));
        state->vertices[wedge] = state->surface.vertices.count;
        brume_array_push(&state->surface.vertices, vertex);
    }
    return state->vertices[wedge];
}

/* A face may have turned far from the normals that it had. Some never agreed with theirs, as in
 * foliage, and that is meant. */
static bool is_normal_stale(const brume_surface *source, uint32_t corner, brume_vec3 normal,
                            brume_vec3 face_normal) {
    const float agreement = glms_vec3_dot(normal, face_normal);
    if (agreement >= LEAST_AGREEMENT || glms_vec3_eq(normal, 0))
        return false;
    const brume_vec3 span = brume_triangle_span(brume_face_triangle(source, corner / 3));
    const brume_vec3 first_normal = brume_face_vertex(source, corner / 3, corner % 3)->normal;
    return agreement < glms_vec3_dot(first_normal, brume_direction_of(span)) - 0.2F;
}

static void add_face(extraction *state, uint32_t index) {
    const brume_simplifier *simplifier = state->simplifier;
    const brume_vec3 face_normal =
        brume_direction_of(brume_triangle_span(brume_corner_triangle(simplifier, 3 * index)));
    brume_face face = {.slot = simplifier->source->faces.items[index].slot};
    for (uint32_t i = 0, corner = 3 * index; i < 3; i++, corner++) {
        face.vertices[i] = add_vertex(state, corner);
        face.exposure +=
            brume_vertex_exposure(
                &simplifier->vertices[brume_corner_vertex(&simplifier->complex, corner)]) /
            3;
        brume_surface_vertex vertex = state->surface.vertices.items[face.vertices[i]];
        if (is_normal_stale(simplifier->source, corner, vertex.normal, face_normal)) {
            vertex.normal = face_normal;
            face.vertices[i] = state->surface.vertices.count;
            brume_array_push(&state->surface.vertices, vertex);
        }
    }
    brume_array_push(&state->surface.faces, face);
}

brume_surface brume_simplifier_extract(const brume_simplifier *simplifier) {
    const brume_surface *source = simplifier->source;
    extraction state = {.simplifier = simplifier,
                        .surface = {.palette = source->palette, .space = source->space},
                        .points = brume_allocate_indices(source->points.count),
                        .vertices = brume_allocate_indices(source->vertices.count)};
    brume_array_reserve(&state.surface.vertices, simplifier->complex.face_count);
    for (uint32_t face = 0; face < source->faces.count; face++)
        if (brume_complex_has_face(&simplifier->complex, face))
            add_face(&state, face);
    brume_restore_coverage(&simplifier->thickets, &state.surface, state.origins.items);
    free(state.origins.items);
    free(state.points);
    free(state.vertices);
    return state.surface;
}
