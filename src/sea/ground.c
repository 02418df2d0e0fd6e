#include "sea/ground.h"

#include "base/memory.h"

/* In a space whose y is the height above the level. */
static void load_corners(const brume_mesh_data *mesh, const brume_affine *space_from_mesh,
                         uint32_t triangle, brume_dvec3 corners[3]) {
    for (int corner = 0; corner < 3; corner++) {
        const brume_vec3 position = mesh->positions[mesh->triangles[triangle].raw[corner]];
        corners[corner] = brume_affine_point(space_from_mesh,
                                             (brume_dvec3){{position.x, position.y, position.z}});
    }
}

static brume_box box_around(const brume_dvec3 corners[3]) {
    return brume_box_include(brume_box_include((brume_box){corners[0], corners[0]}, corners[1]),
                             corners[2]);
}

static bool reaches_shallows(const brume_coast_desc *desc, brume_box box) {
    return box.min.y <= desc->level_m && box.max.y >= desc->level_m - desc->shallows_m;
}

brume_box brume_shallows_bounds(const brume_coast_desc *desc) {
    brume_box bounds = brume_box_empty();
    for (size_t index = 0; index < desc->piece_count; index++) {
        const brume_ground_piece *piece = &desc->pieces[index];
        if (!reaches_shallows(desc, brume_affine_box(&piece->world_from_mesh, piece->mesh->bounds)))
            continue;
        for (uint32_t triangle = 0; triangle < piece->mesh->triangle_count; triangle++) {
            brume_dvec3 corners[3];
            load_corners(piece->mesh, &piece->world_from_mesh, triangle, corners);
            if (reaches_shallows(desc, box_around(corners)))
                bounds = brume_box_union(bounds, box_around(corners));
        }
    }
    return bounds;
}

/* The surfaces that lie nearest to the level. */
typedef struct sounding {
    float below_m, above_m, top_m;
    bool above_faces_up;
} sounding;

static void note_surface(sounding *cell, float height_m, bool faces_up) {
    cell->top_m = fmaxf(cell->top_m, height_m);
    if (height_m <= 0) {
        cell->below_m = fminf(cell->below_m, -height_m);
    } else if (height_m < cell->above_m || (height_m == cell->above_m && faces_up)) {
        cell->above_m = height_m;
        cell->above_faces_up = faces_up;
    }
}

static double twice_area(brume_dvec3 a, brume_dvec3 b, double x, double z) {
    return (b.z - a.z) * (x - a.x) - (b.x - a.x) * (z - a.z);
}

/* x and z are in cells, with the middles at whole numbers. */
static void draw_triangle(const brume_coast *coast, const brume_dvec3 corners[3], bool is_mirrored,
                          sounding *cells) {
    const double area = twice_area(corners[0], corners[1], corners[2].x, corners[2].z);
    const brume_box box = box_around(corners);
    const double last_x = fmin(box.max.x, coast->width - 1);
    const double last_z = fmin(box.max.z, coast->height - 1);
    if (!(area != 0 && box.min.x <= last_x && box.min.z <= last_z))
        return;
    for (int z = (int)ceil(fmax(box.min.z, 0)); z <= last_z; z++)
        for (int x = (int)ceil(fmax(box.min.x, 0)); x <= last_x; x++) {
            const double first = twice_area(corners[1], corners[2], x, z) / area;
            const double second = twice_area(corners[2], corners[0], x, z) / area;
            const double third = 1 - first - second;
            if (fmin(first, fmin(second, third)) >= -1e-9)
                note_surface(
                    &cells[(size_t)z * coast->width + x],
                    (float)(first * corners[0].y + second * corners[1].y + third * corners[2].y),
                    (area > 0) != is_mirrored);
        }
}

static void draw_piece(const brume_coast *coast, const brume_ground_piece *piece, double level_m,
                       sounding *cells) {
    const double per_m = 1 / coast->cell_m;
    const brume_affine map_from_world = {{{per_m, 0, 0, -coast->corner_x * per_m - 0.5},
                                          {0, 1, 0, -level_m},
                                          {0, 0, per_m, -coast->corner_z * per_m - 0.5}}};
    const brume_affine map_from_mesh =
        brume_affine_multiply(&map_from_world, &piece->world_from_mesh);
    const brume_box box = brume_affine_box(&map_from_mesh, piece->mesh->bounds);
    if (ceil(fmax(box.min.x, 0)) > fmin(box.max.x, coast->width) ||
        ceil(fmax(box.min.z, 0)) > fmin(box.max.z, coast->height))
        return;
    const bool is_mirrored = brume_affine_determinant(&map_from_mesh) < 0;
    for (uint32_t triangle = 0; triangle < piece->mesh->triangle_count; triangle++) {
        brume_dvec3 corners[3];
        load_corners(piece->mesh, &map_from_mesh, triangle, corners);
        draw_triangle(coast, corners, is_mirrored, cells);
    }
}

float *brume_sound_depths(const brume_coast *coast, const brume_coast_desc *desc) {
    const size_t count = (size_t)coast->width * coast->height;
    sounding *cells = brume_allocate(count, sizeof *cells);
    for (size_t index = 0; index < count; index++)
        cells[index] = (sounding){INFINITY, INFINITY, 0, false};
    for (size_t index = 0; index < desc->piece_count; index++)
        draw_piece(coast, &desc->pieces[index], desc->level_m, cells);

    /* Looking up from the level, one sees the back of land, but the underside of a pier. A
     * lone surface is land whichever way it faces. */
    const float most_m = (float)fmax(4 * desc->shallows_m, 2 * coast->cell_m);
    float *depths = brume_allocate(count, sizeof *depths);
    for (size_t index = 0; index < count; index++) {
        const sounding *cell = &cells[index];
        const bool is_land =
            cell->above_faces_up || (isinf(cell->below_m) && cell->above_m == cell->top_m);
        depths[index] = is_land ? -fminf(cell->above_m, most_m) : fminf(cell->below_m, most_m);
    }
    free(cells);
    return depths;
}
