/* A simplifier's first state. */
#include "transcode/aggregate/simplify/tiles.h"

static void add_face_planes(brume_simplifier *simplifier) {
    const brume_surface *source = simplifier->source;
    for (uint32_t face = 0; face < source->faces.count; face++) {
        const brume_triangle triangle = brume_face_triangle(source, face);
        const brume_vec3 span = brume_triangle_span(triangle);
        const float area = glms_vec3_norm(span) / 3 + 1e-30F;
        const float exposed_area =
            area * brume_thickets_weigh_face(&simplifier->thickets, source, face);
        brume_quadric plane = {0};
        brume_quadric_add_plane(&plane, brume_direction_of(span), triangle.corners[0],
                                exposed_area);
        for (int corner = 0; corner < 3; corner++) {
            brume_simplifier_vertex *vertex =
                &simplifier->vertices[brume_face_point(source, face, corner)];
            brume_quadric_add(&vertex->quadric, &plane);
            vertex->area += area;
            vertex->exposed_area += exposed_area;
            simplifier->exposed_area += exposed_area;
        }
    }
}

static float find_contrast(const brume_simplifier *simplifier, uint32_t edge) {
    const brume_complex *complex = &simplifier->complex;
    const brume_wedges *wedges = &simplifier->wedges;
    const uint32_t first = complex->sides.heads[edge].first;
    float contrast = 0;
    for (uint32_t end = 2 * edge; end < 2 * edge + 2; end++) {
        const uint32_t vertex = brume_end_vertex(complex, end);
        const uint32_t own =
            brume_wedge_of_corner(wedges, brume_side_corner(complex, first, vertex));
        BRUME_FOR_EACH_ITEM(side, &complex->sides, edge) {
            const uint32_t other =
                brume_wedge_of_corner(wedges, brume_side_corner(complex, side, vertex));
            contrast = glm_max(contrast, brume_wedges_contrast(wedges, own, other));
        }
    }
    return contrast;
}

brume_simplifier *brume_simplifier_create(const brume_surface *source) {
    brume_simplifier *simplifier = brume_allocate(1, sizeof *simplifier);
    *simplifier = (brume_simplifier){
        .source = source,
        .complex = brume_complex_create(source),
        .wedges = brume_wedges_create(source),
        .thickets = brume_thickets_find(source),
        .vertices = brume_allocate(source->points.count, sizeof *simplifier->vertices),
    };
    simplifier->queue = brume_edge_queue_create(simplifier->complex.edge_count);
    if (source->skins.count)
        simplifier->skins =
            brume_duplicate(source->skins.items, source->skins.count, sizeof(brume_skin));
    for (uint32_t point = 0; point < source->points.count; point++)
        simplifier->vertices[point].position = source->points.items[point];
    add_face_planes(simplifier);
    for (uint32_t edge = 0; edge < simplifier->complex.edge_count; edge++)
        simplifier->complex.contrasts[edge] = find_contrast(simplifier, edge);
    brume_pin_tile_borders(simplifier);
    return simplifier;
}

void brume_simplifier_destroy(brume_simplifier *simplifier) {
    brume_complex_free(&simplifier->complex);
    brume_wedges_free(&simplifier->wedges);
    brume_edge_queue_free(&simplifier->queue);
    brume_thickets_free(&simplifier->thickets);
    free(simplifier->vertices);
    free(simplifier->skins);
    free(simplifier);
}
