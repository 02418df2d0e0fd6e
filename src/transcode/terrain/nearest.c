/* Two sweeps that hand the nearest point on from neighbour to neighbour, after Danielsson,
 * "Euclidean distance mapping", 1980. */
#include "transcode/terrain/nearest.h"

#include "base/memory.h"

typedef struct search {
    const brume_ground_field *field;
    brume_nearest_point *points;
} search;

static void ask_neighbor(const search *state, int column, int row, int right, int down) {
    const brume_ground_field *field = state->field;
    if (column + right < 0 || column + right >= field->columns || row + down < 0 ||
        row + down >= field->rows)
        return;
    brume_nearest_point *own = &state->points[(size_t)row * field->columns + column];
    brume_nearest_point offer = own[down * field->columns + right];
    if (own->distance_m == 0 || isinf(offer.distance_m))
        return;
    offer.distance_m = glms_vec2_norm(
        glms_vec2_mul((brume_vec2){{offer.column - column, offer.row - row}}, field->spacing_m));
    if (offer.distance_m < own->distance_m)
        *own = offer;
}

/* `down` is the way that the sweep goes: 1 or -1. */
static void sweep_row(const search *state, int row, int down) {
    for (int column = 0; column < state->field->columns; column++) {
        for (int right = -1; right <= 1; right++)
            ask_neighbor(state, column, row, right, -down);
        ask_neighbor(state, column, row, -1, 0);
    }
    for (int column = state->field->columns; column-- > 0;)
        ask_neighbor(state, column, row, 1, 0);
}

brume_nearest_point *brume_find_nearest_points(const brume_ground_field *field,
                                               const bool *is_chosen) {
    const size_t count = brume_ground_field_count(field);
    const search state = {field, brume_allocate(count, sizeof *state.points)};
    for (size_t index = 0; index < count; index++)
        state.points[index] = (brume_nearest_point){(int16_t)(index % field->columns),
                                                    (int16_t)(index / field->columns),
                                                    is_chosen[index] ? 0 : INFINITY};
    for (int row = 0; row < field->rows; row++)
        sweep_row(&state, row, 1);
    for (int row = field->rows; row-- > 0;)
        sweep_row(&state, row, -1);
    return state.points;
}
