#include "world/fluid/summaries.h"

#include "base/memory.h"
#include "format/brick.h"

#include <math.h>

enum {
    SUMMED_SAMPLES = BRUME_BRICK_SPAN * BRUME_BRICK_SPAN * BRUME_BRICK_SPAN
};

/* The mean and the variance of 0, 1, 2 and 3. */
static const double MIDDLE_VOXELS = 1.5, SPREAD_VOXELS = 1.25;

double brume_summaries_sample(const brume_brick_summary *summaries, const brume_brick_grid *grid,
                              brume_dvec3 point_voxel) {
    double value = 0;
    for (int corner = 0; summaries && corner < 8; corner++) {
        brume_uvec3 cell;
        double weight = 1;
        for (int axis = 0; axis < 3; axis++) {
            const double place = (point_voxel.raw[axis] - MIDDLE_VOXELS) / BRUME_BRICK_SPAN;
            const double index = floor(place) + (corner >> axis & 1);
            weight *= 1 - fabs(place - index);
            cell.raw[axis] = (uint32_t)fmin(fmax(index, 0), grid->cell_counts.raw[axis] - 1);
        }
        value += weight * summaries[brume_cell_index(grid->cell_counts, cell)].sum;
    }
    return value / SUMMED_SAMPLES;
}

float brume_summaries_peak(const brume_brick_summary *summaries, const brume_brick_grid *grid) {
    const size_t count = summaries ? brume_brick_grid_cell_count(grid) : 0;
    float peak = 0;
    for (size_t index = 0; index < count; index++)
        peak = fmaxf(peak, summaries[index].greatest);
    return peak;
}

/* It stands for as many equal voxels as have the same two sums. */
static void add_brick(brume_value_moments *moments, brume_brick_summary summary, brume_uvec3 cell,
                      float peak) {
    const double value = summary.square_sum / summary.sum, count = summary.sum / value;
    brume_value_band *band =
        &moments->bands[(int)(fmin(value / peak, 1) * (BRUME_VALUE_BANDS - 1))];
    brume_point_moments middle = {.weight = 1};
    for (int axis = 0; axis < 3; axis++)
        middle.first.raw[axis] = BRUME_BRICK_SPAN * cell.raw[axis] + MIDDLE_VOXELS;
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 3; column++)
            middle.second[row][column] = middle.first.raw[row] * middle.first.raw[column] +
                                         (row == column ? SPREAD_VOXELS : 0);
    band->mean_value += summary.sum;
    brume_point_moments_add(&band->points, &middle, count);
}

brume_value_moments *brume_summaries_moments(const brume_brick_summary *summaries,
                                             const brume_brick_grid *grid) {
    brume_value_moments *moments = brume_allocate(1, sizeof *moments);
    const size_t count = summaries ? brume_brick_grid_cell_count(grid) : 0;
    for (uint32_t index = 0; index < count; index++)
        if (summaries[index].square_sum > 0)
            add_brick(moments, summaries[index], brume_cell_at(grid->cell_counts, index),
                      grid->max_value);
    for (brume_value_band *band = moments->bands; band < moments->bands + BRUME_VALUE_BANDS; band++)
        band->mean_value /= fmax(band->points.weight, 1e-30);
    return moments;
}
