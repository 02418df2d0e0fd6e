/* A number at each point of a regular grid on the ground. Columns run along +X, rows along +Z. */
#pragma once

#include "base/shared_types.h"

#include <stddef.h>

typedef struct brume_ground_field {
    int columns, rows; /* at least 2 each */
    brume_vec2 spacing_m;
    float *values; /* the owner frees them */
} brume_ground_field;

/* It is zeroed. */
brume_ground_field brume_ground_field_create(int columns, int rows, brume_vec2 spacing_m);

static inline size_t brume_ground_field_count(const brume_ground_field *field) {
    return (size_t)field->columns * field->rows;
}

/* The side of a square with the area of one cell. */
static inline float brume_ground_field_pitch_m(const brume_ground_field *field) {
    return sqrtf(field->spacing_m.x) * sqrtf(field->spacing_m.y);
}

/* Past an edge, the edge's values go on. */
static inline float brume_ground_field_at(const brume_ground_field *field, int column, int row) {
    column = column < 0 ? 0 : column < field->columns ? column : field->columns - 1;
    row = row < 0 ? 0 : row < field->rows ? row : field->rows - 1;
    return field->values[(size_t)row * field->columns + column];
}

/* The rise for each metre along X and along Z. */
brume_vec2 brume_ground_field_slope(const brume_ground_field *field, int column, int row);

/* Has `factor` cells for each of the source's along both axes, and keeps the source's values. The
 * curves between them are smooth and never overshoot, so a plain stays flat up to a cliff. */
brume_ground_field brume_ground_field_refine(const brume_ground_field *field, int factor);

/* Spans the same ground with about 1 / `factor` of the points along both axes, by averaging. */
brume_ground_field brume_ground_field_reduce(const brume_ground_field *field, int factor);

/* Weighs each value with its neighbours, 1 : 2 : 1 along both axes. */
void brume_ground_field_blur(brume_ground_field *field);
