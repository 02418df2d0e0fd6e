/* Where the values of a scalar grid lie. From this, the integral, centre and spread of any smooth
 * function of the value follow without another look at the voxels. */
#pragma once

#include "format/volume.h"

enum {
    BRUME_VALUE_BANDS = 64
};

/* Sums over weighted points. */
typedef struct brume_point_moments {
    double weight;
    brume_dvec3 first;
    double second[3][3];
} brume_point_moments;

/* The voxels whose values are close to `mean_value`, each of weight 1, in voxel space. */
typedef struct brume_value_band {
    double mean_value;
    brume_point_moments points;
} brume_value_band;

typedef struct brume_value_moments {
    brume_value_band bands[BRUME_VALUE_BANDS];
} brume_value_moments;

/* The bands are narrowest for their values around `typical_value`. The caller frees the result. */
brume_value_moments *brume_value_moments_measure(const brume_brick_grid *grid, float typical_value);

void brume_point_moments_add(brume_point_moments *sum, const brume_point_moments *added,
                             double factor);
/* Those of the transformed points, with the same weights. */
brume_point_moments brume_point_moments_transform(const brume_point_moments *moments,
                                                  const brume_affine *transform);
