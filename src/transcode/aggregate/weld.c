#include "transcode/aggregate/weld.h"

/* For each corner, whether the edge that starts there is open, and its face never moves. */
static bool *find_still_borders(const brume_surface *surface) {
    const size_t corner_count = 3 * surface->faces.count;
    uint32_t edge_count;
    uint32_t *edges = brume_surface_number_edges(surface, NULL, &edge_count);
    uint32_t *face_counts = brume_allocate(edge_count, sizeof *face_counts);
    for (size_t corner = 0; corner < corner_count; corner++)
        face_counts[edges[corner]]++;
    bool *is_border = brume_allocate(corner_count, sizeof *is_border);
    for (size_t corner = 0; corner < corner_count; corner++)
        is_border[corner] =
            face_counts[edges[corner]] == 1 && brume_face_slot(surface, corner / 3)->bone == 0;
    free(face_counts);
    free(edges);
    return is_border;
}

/* For each point, whether it ends an open edge that lies on exactly one other. */
static bool *find_meeting_points(const brume_surface *surface, const uint32_t *places) {
    const size_t corner_count = 3 * surface->faces.count;
    bool *is_border = find_still_borders(surface);
    uint32_t edge_count;
    uint32_t *edges = brume_surface_number_edges(surface, places, &edge_count);
    uint32_t *border_counts = brume_allocate(edge_count, sizeof *border_counts);
    for (size_t corner = 0; corner < corner_count; corner++)
        border_counts[edges[corner]] += is_border[corner];
    bool *meets = brume_allocate(surface->points.count, sizeof *meets);
    for (size_t corner = 0; corner < corner_count; corner++)
        if (is_border[corner] && border_counts[edges[corner]] == 2) {
            meets[brume_face_point(surface, corner / 3, corner % 3)] = true;
            meets[brume_face_point(surface, corner / 3, (corner + 1) % 3)] = true;
        }
    free(border_counts);
    free(edges);
    free(is_border);
    return meets;
}

void brume_weld_borders(brume_surface *surface) {
    uint32_t place_count;
    uint32_t *places = brume_number_items(surface->points.items, surface->points.count,
                                          sizeof(brume_vec3), &place_count);
    if (place_count < surface->points.count) {
        bool *meets = find_meeting_points(surface, places);
        uint32_t *firsts = brume_allocate_indices(place_count);
        for (size_t vertex = 0; vertex < surface->vertices.count; vertex++) {
            uint32_t *point = &surface->vertices.items[vertex].point;
            if (!meets[*point])
                continue;
            if (firsts[places[*point]] == BRUME_NONE)
                firsts[places[*point]] = *point;
            *point = firsts[places[*point]];
        }
        free(firsts);
        free(meets);
    }
    free(places);
}
