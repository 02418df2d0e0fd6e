/* A coarse map of the free space in and above a model, to find a place for a volume and a camera.
 */
#pragma once

#include "world/snapshot.h"

typedef struct brume_survey {
    brume_box bounds;
    double cell_m;
    int counts[3];
    /* Over cells, along x first, then y. */
    uint8_t *faces;     /* bits for the kinds of surface in the cell; 0 if it is free */
    float *floor_cells; /* the height of the cell's highest upward face, or negative for none */
} brume_survey;

/* Maps the placements inside `bounds`, which must have a size. */
brume_survey brume_survey_create(const brume_snapshot *snapshot, brume_box bounds);
void brume_survey_free(brume_survey *survey);

typedef struct brume_spot {
    brume_dvec3 foot; /* a point on a floor */
    double scale;     /* at most 1 */
} brume_spot;

/* Where a box of `size_m`, shrunk if need be, can stand in free space. Large, low and central
 * spots are preferred, in that order. False if there is no floor. */
bool brume_survey_find_spot(const brume_survey *survey, brume_dvec3 size_m, brume_spot *spot);

/* How far a line from `start` stays in free space within the bounds. `direction` has unit length.
 * `is_blocked` tells a surface from the end of the bounds. */
double brume_survey_free_distance_m(const brume_survey *survey, brume_dvec3 start,
                                    brume_dvec3 direction, bool *is_blocked);
