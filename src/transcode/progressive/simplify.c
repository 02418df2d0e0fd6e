#include "transcode/progressive/simplify.h"

#include <meshoptimizer.h>

enum {
    /* A part keeps so many, which cost little and hold the shape of a simple thing. */
    LEAST_TRIANGLES = 32,
    /* A stand-in is sent besides the mesh, so it must be at least this many times smaller. */
    LEAST_SAVING = 3
};

typedef BRUME_ARRAY(brume_uvec4) triangle_list;

/* Collapsing edges keeps seams, so it stalls where there are many, as with flat shading. Snapping
 * to a grid then does better, at the price of some stretched texture coordinates. */
static size_t simplify_corners(uint32_t *kept, const uint32_t *corners, size_t corner_count,
                               const brume_vec3 *positions, size_t vertex_count,
                               brume_simplify_goal goal) {
    const size_t wanted = 3 * (size_t)BRUME_MAX(goal.share * (corner_count / 3.0), LEAST_TRIANGLES);
    if (corner_count <= wanted)
        return 0;
    const size_t count = meshopt_simplify(kept, corners, corner_count, positions->raw, vertex_count,
                                          sizeof *positions, wanted, goal.error, 0, NULL);
    if (count <= 3 * wanted)
        return count;
    uint32_t *snapped = brume_allocate(corner_count, sizeof *snapped);
    const size_t snapped_count =
        meshopt_simplifySloppy(snapped, corners, corner_count, positions->raw, vertex_count,
                               sizeof *positions, wanted, goal.error, NULL);
    const bool is_better = snapped_count > 0 && 2 * snapped_count < count;
    if (is_better)
        memcpy(kept, snapped, snapped_count * sizeof *kept);
    free(snapped);
    return is_better ? snapped_count : count;
}

/* A part's vertices lie together, and numbering them from zero keeps the work in proportion. */
static void simplify_part(const brume_mesh_data *mesh, const brume_uvec4 *triangles, size_t count,
                          brume_simplify_goal goal, triangle_list *coarse) {
    uint32_t lowest = UINT32_MAX, highest = 0;
    uint32_t *corners = brume_allocate(6 * count, sizeof *corners), *kept = corners + 3 * count;
    for (size_t corner = 0; corner < 3 * count; corner++) {
        corners[corner] = triangles[corner / 3].raw[corner % 3];
        lowest = BRUME_MIN(lowest, corners[corner]);
        highest = BRUME_MAX(highest, corners[corner]);
    }
    for (size_t corner = 0; corner < 3 * count; corner++)
        corners[corner] -= lowest;
    const size_t kept_count = simplify_corners(kept, corners, 3 * count, mesh->positions + lowest,
                                               highest - lowest + 1, goal);
    /* No part vanishes, so a skinned mesh still has joints. */
    const uint32_t *chosen = kept_count ? kept : corners;
    for (size_t first = 0; first < (kept_count ? kept_count : 3 * count); first += 3)
        brume_array_push(coarse, (brume_uvec4){{lowest + chosen[first], lowest + chosen[first + 1],
                                                lowest + chosen[first + 2], triangles->w}});
    free(corners);
}

bool brume_simplify_mesh(const brume_mesh_data *mesh, brume_simplify_goal goal,
                         brume_writer *writer) {
    triangle_list coarse = {0};
    for (uint32_t first = 0, end = 0; first < mesh->triangle_count; first = end) {
        while (end < mesh->triangle_count && mesh->triangles[end].w == mesh->triangles[first].w)
            end++;
        simplify_part(mesh, mesh->triangles + first, end - first, goal, &coarse);
    }
    const bool saves = coarse.count > 0 && LEAST_SAVING * coarse.count <= mesh->triangle_count;
    if (saves)
        brume_mesh_encode_coarser(mesh, coarse.items, coarse.count, writer);
    free(coarse.items);
    return saves;
}
