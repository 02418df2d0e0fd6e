/* For each point of a field, the nearest of some chosen points. */
#pragma once

#include "transcode/terrain/field.h"

typedef struct brume_nearest_point {
    int16_t column, row;
    float distance_m; /* infinite if no point is chosen */
} brume_nearest_point;

/* `is_chosen` and the result, which the caller frees, are laid out like the field's values. */
brume_nearest_point *brume_find_nearest_points(const brume_ground_field *field,
                                               const bool *is_chosen);
