#include "transcode/aggregate/surface.h"

#include <meshoptimizer.h>

void brume_surface_free(brume_surface *surface) {
    free(surface->points.items);
    free(surface->skins.items);
    free(surface->vertices.items);
    free(surface->faces.items);
    *surface = (brume_surface){0};
}

double brume_surface_area(const brume_surface *surface) {
    double area = 0;
    for (size_t face = 0; face < surface->faces.count; face++)
        area += brume_face_area(surface, face);
    return area;
}

uint32_t brume_surface_estimate_overlap(const brume_surface *surface) {
    enum {
        PROBES = 16
    };
    brume_vec3 centers[PROBES];
    for (size_t probe = 0; probe < PROBES; probe++)
        centers[probe] = brume_triangle_center(
            brume_face_triangle(surface, (2 * probe + 1) * surface->faces.count / 2 / PROBES));
    uint32_t count = 0;
    for (size_t face = 0; face < surface->faces.count; face++) {
        const brume_triangle triangle = brume_face_triangle(surface, face);
        const brume_vec3 *corners = triangle.corners;
        const brume_vec3 min = glms_vec3_minv(corners[0], glms_vec3_minv(corners[1], corners[2]));
        const brume_vec3 max = glms_vec3_maxv(corners[0], glms_vec3_maxv(corners[1], corners[2]));
        for (const brume_vec3 *center = centers; center < centers + PROBES; center++)
            count += center->x >= min.x && center->x <= max.x && center->y >= min.y &&
                     center->y <= max.y && center->z >= min.z && center->z <= max.z;
    }
    return count / PROBES;
}

brume_vec3 brume_face_color(const brume_surface *surface, size_t face, brume_vec3 shares,
                            float area) {
    const uint32_t set = brume_face_slot(surface, face)->use->uv_set;
    brume_vec2 uvs[3], uv = {0};
    brume_vec3 color = {0};
    for (int corner = 0; corner < 3; corner++) {
        const brume_surface_vertex *vertex = brume_face_vertex(surface, face, corner);
        uvs[corner] = vertex->uvs[set];
        uv = glms_vec2_muladds(uvs[corner], shares.raw[corner], uv);
        color = glms_vec3_muladds(glms_vec3(vertex->color), shares.raw[corner], color);
    }
    if (!brume_face_slot(surface, face)->swatch)
        return color;
    const float uv_area =
        fabsf(glms_vec2_cross(glms_vec2_sub(uvs[1], uvs[0]), glms_vec2_sub(uvs[2], uvs[0]))) / 2;
    /* What lies beyond the face in its texture may be another chart, or another swatch. */
    const float face_area = brume_face_area(surface, face);
    const float share = area < face_area / 4 ? area / face_area : 0.25F;
    return glms_vec3_mul(color,
                         brume_palette_sample(surface->palette, surface->faces.items[face].slot, uv,
                                              uv_area * share));
}

uint32_t *brume_number_items(const void *items, size_t count, size_t item_bytes,
                             uint32_t *distinct_count) {
    uint32_t *numbers = brume_allocate(count, sizeof *numbers);
    *distinct_count =
        count ? meshopt_generateVertexRemap(numbers, NULL, count, items, count, item_bytes) : 0;
    return numbers;
}

uint32_t *brume_allocate_indices(size_t count) {
    uint32_t *indices = brume_allocate(count, sizeof *indices);
    return memset(indices, 0xff, count * sizeof *indices);
}

uint32_t *brume_surface_number_edges(const brume_surface *surface, const uint32_t *names,
                                     uint32_t *edge_count) {
    const size_t count = 3 * surface->faces.count;
    brume_uvec2 *ends = brume_allocate(count, sizeof *ends);
    for (size_t corner = 0; corner < count; corner++) {
        uint32_t a = brume_face_point(surface, corner / 3, corner % 3);
        uint32_t b = brume_face_point(surface, corner / 3, (corner + 1) % 3);
        if (names) {
            a = names[a];
            b = names[b];
        }
        ends[corner] = (brume_uvec2){{BRUME_MIN(a, b), BRUME_MAX(a, b)}};
    }
    uint32_t *numbers = brume_number_items(ends, count, sizeof *ends, edge_count);
    free(ends);
    return numbers;
}

static uint32_t find_root(uint32_t *parents, uint32_t point) {
    while (parents[point] != point)
        point = parents[point] = parents[parents[point]];
    return point;
}

uint32_t *brume_surface_find_pieces(const brume_surface *surface) {
    uint32_t *parents = brume_allocate(surface->points.count, sizeof *parents);
    for (uint32_t point = 0; point < surface->points.count; point++)
        parents[point] = point;
    for (size_t face = 0; face < surface->faces.count; face++)
        for (int corner = 1; corner < 3; corner++) {
            const uint32_t a = find_root(parents, brume_face_point(surface, face, 0));
            const uint32_t b = find_root(parents, brume_face_point(surface, face, corner));
            parents[BRUME_MAX(a, b)] = BRUME_MIN(a, b);
        }
    for (uint32_t point = 0; point < surface->points.count; point++)
        parents[point] = parents[parents[point]];
    return parents;
}
