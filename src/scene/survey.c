#include "scene/survey.h"

#include "base/memory.h"

#include <math.h>

enum {
    CELLS_ALONG_LONGEST_SIDE = 96,
    /* Bounds the time that a pile of huge triangles can take. */
    MAX_SAMPLES = 1 << 26
};

enum {
    FACE_ANY = 1 << 0,
    FACE_FLOOR = 1 << 1,
    FACE_CEILING = 1 << 2
};

/* The cosine of the steepest slope that counts as a floor. */
#define FLOOR_COSINE 0.7
/* What it is worth, as a share of the box's size, that a box twice as wide would fit too. */
#define ELBOW_ROOM_BONUS 0.08

static size_t cell_index(const brume_survey *survey, int x, int y, int z) {
    return ((size_t)z * survey->counts[1] + y) * survey->counts[0] + x;
}

static brume_dvec3 to_cells(const brume_survey *survey, brume_dvec3 point) {
    return brume_dvec3_scale(brume_dvec3_subtract(point, survey->bounds.min), 1 / survey->cell_m);
}

/* Rounding may put a point on the bounds just below 0, which truncation forgives. */
static bool find_cell(const brume_survey *survey, brume_dvec3 point_cells, size_t *index) {
    for (int axis = 0; axis < 3; axis++)
        if (!(point_cells.raw[axis] > -0.01 && point_cells.raw[axis] < survey->counts[axis]))
            return false;
    *index = cell_index(survey, (int)point_cells.x, (int)point_cells.y, (int)point_cells.z);
    return true;
}

static void mark_point(brume_survey *survey, brume_dvec3 point_cells, uint8_t faces) {
    size_t index;
    if (!find_cell(survey, point_cells, &index))
        return;
    survey->faces[index] |= faces;
    if (faces & FACE_FLOOR)
        survey->floor_cells[index] =
            fmaxf(survey->floor_cells[index], (float)fmax(point_cells.y, 0));
}

/* Exporters mark most materials as double sided, so the back of a face counts as a floor only if it
 * is level, as a room's would be. */
static uint8_t classify(double upward, bool is_double_sided) {
    bool is_floor = upward > FLOOR_COSINE || (is_double_sided && upward < -0.9999);
    bool is_ceiling = upward < 0 || is_double_sided;
    return FACE_ANY | (is_floor ? FACE_FLOOR : 0) | (is_ceiling ? FACE_CEILING : 0);
}

static int count_steps(brume_dvec3 edge_cells) {
    return (int)fmin(2 * brume_dvec3_length(edge_cells), 4 * CELLS_ALONG_LONGEST_SIDE) + 1;
}

/* Samples it every half cell, and gives the number of samples. */
static size_t mark_triangle(brume_survey *survey, const brume_dvec3 corners_cells[3],
                            bool is_mirrored, bool is_double_sided) {
    brume_dvec3 first = brume_dvec3_subtract(corners_cells[1], corners_cells[0]);
    brume_dvec3 second = brume_dvec3_subtract(corners_cells[2], corners_cells[0]);
    brume_dvec3 across = brume_dvec3_subtract(second, first);
    double upward = brume_dvec3_normalize(brume_dvec3_cross(first, second)).y;
    uint8_t faces = classify(is_mirrored ? -upward : upward, is_double_sided);
    int rows = BRUME_MAX(count_steps(first), count_steps(second)), columns = count_steps(across);
    for (int row = 0; row < rows; row++)
        for (int column = 0; column < columns; column++) {
            brume_dvec3 ray =
                brume_dvec3_add(first, brume_dvec3_scale(across, (column + 0.5) / columns));
            mark_point(
                survey,
                brume_dvec3_add(corners_cells[0], brume_dvec3_scale(ray, (row + 0.5) / rows)),
                faces);
        }
    return (size_t)rows * columns;
}

static void mark_placement(brume_survey *survey, const brume_snapshot *snapshot,
                           const brume_placement *placement, size_t *sample_count) {
    const brume_mesh_data *mesh = snapshot->meshes[placement->mesh].data;
    const brume_affine *world_from_mesh = &placement->world_from_mesh;
    const uint32_t *material_slots = &snapshot->material_slots[placement->first_material_slot];
    brume_box box = brume_affine_box(world_from_mesh, mesh->bounds);
    if (brume_dvec3_length(brume_box_size(box)) < survey->cell_m) {
        mark_point(survey, to_cells(survey, brume_box_center(box)), classify(1, true));
        return;
    }
    bool is_mirrored = brume_affine_determinant(world_from_mesh) < 0;
    for (uint32_t index = 0; index < mesh->triangle_count && *sample_count < MAX_SAMPLES; index++) {
        brume_dvec3 corners[3];
        for (int corner = 0; corner < 3; corner++) {
            brume_vec3 position = mesh->positions[mesh->triangles[index].raw[corner]];
            brume_dvec3 point = {{position.x, position.y, position.z}};
            corners[corner] = to_cells(survey, brume_affine_point(world_from_mesh, point));
        }
        uint32_t flags = snapshot->materials[material_slots[mesh->triangles[index].w]].flags;
        *sample_count +=
            mark_triangle(survey, corners, is_mirrored, flags & BRUME_MATERIAL_DOUBLE_SIDED);
    }
}

brume_survey brume_survey_create(const brume_snapshot *snapshot, brume_box bounds) {
    brume_dvec3 size = brume_box_size(bounds);
    brume_survey survey = {.bounds = bounds,
                           .cell_m = fmax(size.x, fmax(size.y, size.z)) / CELLS_ALONG_LONGEST_SIDE};
    for (int axis = 0; axis < 3; axis++)
        survey.counts[axis] = (int)(size.raw[axis] / survey.cell_m + 0.01) + 1;
    size_t cell_count = cell_index(&survey, 0, 0, survey.counts[2]), sample_count = 0;
    survey.faces = brume_allocate(cell_count, sizeof *survey.faces);
    survey.floor_cells = brume_allocate(cell_count, sizeof *survey.floor_cells);
    for (size_t index = 0; index < cell_count; index++)
        survey.floor_cells[index] = -1;
    for (uint32_t index = 0; index < snapshot->placement_count; index++)
        mark_placement(&survey, snapshot, &snapshot->placements[index], &sample_count);
    return survey;
}

void brume_survey_free(brume_survey *survey) {
    free(survey->faces);
    free(survey->floor_cells);
}

/* Whether the box that stands on the cell holds nothing. Its lowest fifth may, as a slope or a rug
 * would, and all is free above the bounds. */
static bool is_free(const brume_survey *survey, const int cell[3], brume_dvec3 size_cells) {
    int reach_x = (int)(size_cells.x / 2), reach_z = (int)(size_cells.z / 2);
    if (cell[0] < reach_x || cell[0] + reach_x >= survey->counts[0] || cell[2] < reach_z ||
        cell[2] + reach_z >= survey->counts[2])
        return false;
    int bottom = cell[1] + 1 + (int)(size_cells.y / 5);
    int top = BRUME_MIN(cell[1] + (int)size_cells.y, survey->counts[1] - 1);
    for (int y = bottom; y <= top; y++)
        for (int z = cell[2] - reach_z; z <= cell[2] + reach_z; z++)
            for (int x = cell[0] - reach_x; x <= cell[0] + reach_x; x++)
                if (survey->faces[cell_index(survey, x, y, z)])
                    return false;
    return true;
}

/* What a spot's height and its distance from the middle cost, as a share of the box's size. */
static double penalty(const brume_survey *survey, const int cell[3]) {
    double x = (cell[0] + 0.5) / survey->counts[0] - 0.5;
    double z = (cell[2] + 0.5) / survey->counts[2] - 0.5;
    return 0.5 * cell[1] / survey->counts[1] + 0.4 * hypot(x, z);
}

/* A floor under the back of a surface is inside a solid. */
static bool is_open_floor(const brume_survey *survey, const int cell[3]) {
    if (!(survey->faces[cell_index(survey, cell[0], cell[1], cell[2])] & FACE_FLOOR))
        return false;
    for (int y = cell[1] + 1; y < survey->counts[1]; y++) {
        uint8_t faces = survey->faces[cell_index(survey, cell[0], y, cell[2])];
        if (faces)
            return y > cell[1] + 1 && (faces & FACE_CEILING);
    }
    return true;
}

bool brume_survey_find_spot(const brume_survey *survey, brume_dvec3 size_m, brume_spot *spot) {
    const int *counts = survey->counts;
    double best_score = -INFINITY;
    for (int index = 0; index < counts[0] * counts[1] * counts[2]; index++) {
        const int cell[3] = {index % counts[0], index / counts[0] % counts[1],
                             index / counts[0] / counts[1]};
        for (int tenths = is_open_floor(survey, cell) ? 10 : 0; tenths >= 3; tenths--) {
            double scale = tenths / 10.0, score = scale - penalty(survey, cell);
            if (score + ELBOW_ROOM_BONUS <= best_score)
                break;
            brume_dvec3 size = brume_dvec3_scale(size_m, scale / survey->cell_m);
            if (!is_free(survey, cell, size))
                continue;
            if (is_free(survey, cell, (brume_dvec3){{2 * size.x, size.y, 2 * size.z}}))
                score += ELBOW_ROOM_BONUS;
            if (score <= best_score)
                break;
            brume_dvec3 foot = {{cell[0] + 0.5, survey->floor_cells[index], cell[2] + 0.5}};
            spot->foot =
                brume_dvec3_add(survey->bounds.min, brume_dvec3_scale(foot, survey->cell_m));
            spot->scale = scale;
            best_score = score;
        }
    }
    return isfinite(best_score);
}

double brume_survey_free_distance_m(const brume_survey *survey, brume_dvec3 start,
                                    brume_dvec3 direction, bool *is_blocked) {
    brume_dvec3 point = to_cells(survey, start), step = brume_dvec3_scale(direction, 0.25);
    int step_count = 0;
    size_t index;
    while ((*is_blocked = find_cell(survey, point, &index)) && !survey->faces[index]) {
        point = brume_dvec3_add(point, step);
        step_count++;
    }
    return 0.25 * step_count * survey->cell_m;
}
