/* The table of the water's settings, with their ranges, defaults and presets. */
#pragma once

#include "base/error.h"

#include <brume/water.h>

typedef struct brume_water_row {
    const char *key; /* in a scene file */
    size_t offset, count;
    double least, most;
    uint32_t literal; /* its bit; 0 if zero always means the default */
} brume_water_row;

/* It ends with a null key. */
extern const brume_water_row brume_water_rows[];

static inline double *brume_water_values(brume_water_desc *desc, const brume_water_row *row) {
    return (double *)((char *)desc + row->offset);
}

/* Checks the ranges and fills in the defaults. Colours become coefficients, and both the waves'
 * height and the wind are set. */
bool brume_water_complete(brume_water_desc *desc, brume_error *error);
