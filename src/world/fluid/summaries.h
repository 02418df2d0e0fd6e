/* What the CPU can tell of a fluid from the summaries of its bricks. */
#pragma once

#include "format/fluid_layout.h"
#include "format/value_moments.h"

/* In all three, `summaries` has one for each cell of `grid`, or is null for an empty one. */

/* Trilinear between the bricks' means, at a point in the grid's voxel space. */
double brume_summaries_sample(const brume_brick_summary *summaries, const brume_brick_grid *grid,
                              brume_dvec3 point_voxel);
float brume_summaries_peak(const brume_brick_summary *summaries, const brume_brick_grid *grid);
/* The caller frees the result. */
brume_value_moments *brume_summaries_moments(const brume_brick_summary *summaries,
                                             const brume_brick_grid *grid);
