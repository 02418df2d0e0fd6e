#include "transcode/terrain/triangulation.h"

#include "base/jobs.h"

/* A small error in height moves a waterline far, so errors near a height of 0 count for more. */
static const float SHORE_WEIGHT = 8, SHORE_HALF_HEIGHT_M = 4;

/* From the middle of its hypotenuse, `along` leads to an end and a quarter turn of it to the apex.
 */
typedef struct triangle {
    brume_grid_point middle, along;
} triangle;

static brume_grid_point step(brume_grid_point from, brume_grid_point way, int count) {
    return (brume_grid_point){from.column + count * way.column, from.row + count * way.row};
}

static brume_grid_point to_apex(triangle shape) {
    return (brume_grid_point){shape.along.row, -shape.along.column};
}

static void list_corners(triangle shape, brume_grid_point corners[3]) {
    corners[0] = step(shape.middle, shape.along, -1);
    corners[1] = step(shape.middle, shape.along, 1);
    corners[2] = step(shape.middle, to_apex(shape), 1);
}

static triangle twin_of(triangle shape) {
    return (triangle){shape.middle, {-shape.along.column, -shape.along.row}};
}

/* The halves of the smallest triangles are halves of cells, whose middles are off the grid. */
static bool is_smallest(triangle shape) {
    return abs(shape.along.column) + abs(shape.along.row) == 1;
}

/* `side` is -1 or 1. */
static triangle half_of(triangle shape, int side) {
    const brume_grid_point leg = step(to_apex(shape), shape.along, -side);
    const brume_grid_point half_leg = {leg.column / 2, leg.row / 2};
    return (triangle){step(step(shape.middle, shape.along, side), half_leg, 1),
                      {side * half_leg.column, side * half_leg.row}};
}

/* Diagonals alternate like a chessboard, so that four squares' meet in their middle. */
static triangle half_of_square(brume_grid_point middle, int reach) {
    const bool is_odd = (middle.column / (2 * reach) + middle.row / (2 * reach)) % 2;
    return (triangle){middle, {reach, is_odd ? -reach : reach}};
}

typedef struct grid_box {
    brume_grid_point min, max;
} grid_box;

static grid_box bound_corners(const brume_grid_point corners[3]) {
    grid_box box = {corners[0], corners[0]};
    for (const brume_grid_point *corner = corners + 1; corner < corners + 3; corner++)
        box = (grid_box){
            {BRUME_MIN(box.min.column, corner->column), BRUME_MIN(box.min.row, corner->row)},
            {BRUME_MAX(box.max.column, corner->column), BRUME_MAX(box.max.row, corner->row)}};
    return box;
}

static bool is_inside(const brume_ground_field *field, grid_box box) {
    return box.min.column >= 0 && box.min.row >= 0 && box.max.column < field->columns &&
           box.max.row < field->rows;
}

static bool overlaps(const brume_ground_field *field, grid_box box) {
    return box.max.column > 0 && box.max.row > 0 && box.min.column < field->columns - 1 &&
           box.min.row < field->rows - 1;
}

static float value_at(const brume_ground_field *field, brume_grid_point point) {
    return brume_ground_field_at(field, point.column, point.row);
}

static float weigh_error(float error_m, float height_m) {
    return fabsf(error_m) *
           (1 + (SHORE_WEIGHT - 1) / (1 + glm_pow2(height_m / SHORE_HALF_HEIGHT_M)));
}

/* One that crosses the terrain's edge must split until its pieces lie on either side. */
static float measure_error_m(const brume_ground_field *heights_m, triangle shape) {
    brume_grid_point corners[3];
    list_corners(shape, corners);
    const grid_box box = bound_corners(corners);
    if (!is_inside(heights_m, box))
        return overlaps(heights_m, box) ? INFINITY : 0;
    const brume_grid_point along = shape.along, across = to_apex(shape);
    const int unit = along.column * along.column + along.row * along.row;
    const float middle_m = (value_at(heights_m, corners[0]) + value_at(heights_m, corners[1])) / 2;
    const float rise_along_m = (value_at(heights_m, corners[1]) - middle_m) / unit;
    const float rise_across_m = (value_at(heights_m, corners[2]) - middle_m) / unit;
    float worst_m = 0;
    for (int row = box.min.row; row <= box.max.row; row++)
        for (int column = box.min.column; column <= box.max.column; column++) {
            const int right = column - shape.middle.column, down = row - shape.middle.row;
            const int forward = right * along.column + down * along.row;
            const int sideways = right * across.column + down * across.row;
            if (sideways < 0 || abs(forward) + sideways > unit)
                continue;
            const float true_m = heights_m->values[(size_t)row * heights_m->columns + column];
            const float drawn_m = middle_m + forward * rise_along_m + sideways * rise_across_m;
            worst_m = glm_max(worst_m, weigh_error(drawn_m - true_m, true_m));
        }
    return worst_m;
}

/* With its halves', so that it splits whenever they must. */
static float find_error_m(const brume_triangulation *triangulation, triangle shape) {
    brume_grid_point corners[3];
    list_corners(shape, corners);
    if (!is_inside(&triangulation->errors_m, bound_corners(corners)))
        return 0;
    float error_m = measure_error_m(&triangulation->ground->heights_m, shape);
    for (int side = -1; side <= 1 && !is_smallest(shape); side += 2)
        error_m = glm_max(error_m, value_at(&triangulation->errors_m, half_of(shape, side).middle));
    return error_m;
}

/* The hypotenuses of one size: first the sides of squares, then their diagonals. */
typedef struct level {
    const brume_triangulation *triangulation;
    int reach; /* half the side of a square */
    bool is_diagonal;
} level;

static void measure_row(void *user, size_t index) {
    const level *job = user;
    const brume_ground_field *errors_m = &job->triangulation->errors_m;
    const int reach = job->reach, row = (int)index * reach;
    const bool crosses_squares = index % 2;
    if (job->is_diagonal && !crosses_squares)
        return;
    const brume_grid_point side = {crosses_squares ? 0 : reach, crosses_squares ? reach : 0};
    const int first = job->is_diagonal ? reach : side.column;
    for (int column = first; column < errors_m->columns; column += 2 * reach) {
        const brume_grid_point middle = {column, row};
        const triangle shape =
            job->is_diagonal ? half_of_square(middle, reach) : (triangle){middle, side};
        errors_m->values[(size_t)row * errors_m->columns + column] =
            glm_max(find_error_m(job->triangulation, shape),
                    find_error_m(job->triangulation, twin_of(shape)));
    }
}

brume_triangulation brume_triangulation_create(const brume_ground *ground) {
    const int cells_down = ground->tile_rows * ground->tile_cells;
    const brume_triangulation triangulation = {
        ground, brume_ground_field_create(ground->tile_columns * ground->tile_cells + 1,
                                          cells_down + 1, ground->heights_m.spacing_m)};
    for (int reach = 1; reach < ground->tile_cells; reach *= 2) {
        const size_t row_count = cells_down / reach + 1;
        brume_parallel_for(row_count, measure_row, &(level){&triangulation, reach, false});
        brume_parallel_for(row_count, measure_row, &(level){&triangulation, reach, true});
    }
    return triangulation;
}

size_t brume_triangulation_count(const brume_triangulation *triangulation, float tolerance_m) {
    size_t split_count = 0;
    for (size_t index = 0; index < brume_ground_field_count(&triangulation->errors_m); index++)
        split_count += triangulation->errors_m.values[index] > tolerance_m;
    return 2 * split_count;
}

typedef struct collector {
    const brume_triangulation *triangulation;
    float tolerance_m;
    brume_grid_corners corners;
} collector;

static void keep_if_inside(collector *state, const brume_grid_point corners[3]) {
    if (is_inside(&state->triangulation->ground->heights_m, bound_corners(corners)))
        for (int corner = 0; corner < 3; corner++)
            brume_array_push(&state->corners, corners[corner]);
}

static void collect(collector *state, triangle shape) {
    brume_grid_point corners[3];
    list_corners(shape, corners);
    if (value_at(&state->triangulation->errors_m, shape.middle) <= state->tolerance_m) {
        keep_if_inside(state, corners);
    } else if (is_smallest(shape)) {
        keep_if_inside(state, (brume_grid_point[]){corners[0], shape.middle, corners[2]});
        keep_if_inside(state, (brume_grid_point[]){shape.middle, corners[1], corners[2]});
    } else {
        collect(state, half_of(shape, -1));
        collect(state, half_of(shape, 1));
    }
}

brume_grid_corners brume_triangulate_tile(const brume_triangulation *triangulation, size_t tile,
                                          float tolerance_m) {
    const int reach = triangulation->ground->tile_cells / 2;
    const brume_grid_point corner = brume_ground_tile_corner(triangulation->ground, tile);
    const triangle root = half_of_square(step(corner, (brume_grid_point){1, 1}, reach), reach);
    collector state = {.triangulation = triangulation, .tolerance_m = tolerance_m};
    collect(&state, root);
    collect(&state, twin_of(root));
    return state.corners;
}
