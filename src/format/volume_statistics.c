#include "base/memory.h"
#include "format/brick.h"
#include "format/value_histogram.h"

#include <float.h>
#include <math.h>

/* Of magnitudes, before the grid's value_scale. */
typedef struct brick_summary {
    float mean, mean_by_mass;
} brick_summary;

static brick_summary summarize(const brume_brick_grid *grid, uint32_t index) {
    float magnitudes[BRUME_BRICK_SAMPLES] = {0};
    for (uint32_t component = 0; component < grid->component_count; component++) {
        const uint32_t *brick = brume_brick_at(grid, index, component);
        const float minimum = brume_brick_minimum(*brick);
        const float step =
            (brume_brick_maximum(*brick) - minimum) / (float)brume_brick_top_level(grid->bits);
        for (uint32_t slot = 0; slot < BRUME_BRICK_SAMPLES; slot++) {
            const float level = (float)brume_brick_level(brick, grid->bits, slot);
            magnitudes[slot] = BRUME_MAX(magnitudes[slot], fabsf(minimum + step * level));
        }
    }
    /* Leaving out the far faces counts every voxel of the grid once. */
    float sum = 0, sum_of_squares = 0;
    for (uint32_t voxel = 0; voxel < 64; voxel++) {
        const float value = magnitudes[brume_brick_slot(voxel % 4, voxel / 4 % 4, voxel / 16)];
        sum += value;
        sum_of_squares += value * value;
    }
    return (brick_summary){sum / 64, sum > 0 ? sum_of_squares / sum : 0};
}

/* Adds the integral along each column of cells that runs along `axis`. */
static void add_columns(const brume_brick_grid *grid, const brick_summary *summaries, int axis,
                        brume_value_histogram *depths) {
    const brume_uvec3 counts = grid->cell_counts;
    const size_t strides[3] = {1, counts.x, (size_t)counts.x * counts.y};
    const int inner = axis == 0 ? 1 : 0, outer = axis == 2 ? 1 : 2;
    const double cell_length =
        BRUME_BRICK_SPAN * brume_dvec3_length(brume_affine_column(&grid->volume_from_voxel, axis));
    for (size_t j = 0; j < counts.raw[outer]; j++) {
        for (size_t i = 0; i < counts.raw[inner]; i++) {
            const uint32_t *index = grid->indices + i * strides[inner] + j * strides[outer];
            double sum = 0;
            for (size_t k = 0; k < counts.raw[axis]; k++)
                if (index[k * strides[axis]] != BRUME_NONE)
                    sum += summaries[index[k * strides[axis]]].mean;
            brume_value_histogram_add(
                depths, (float)fmin(sum * cell_length * grid->value_scale, FLT_MAX), 1);
        }
    }
}

brume_volume_statistics brume_brick_grid_measure(const brume_brick_grid *grid) {
    brume_volume_statistics statistics = {.max_value = grid->max_value};
    brick_summary *summaries = brume_allocate(grid->brick_count, sizeof *summaries);
    for (uint32_t brick = 0; brick < grid->brick_count; brick++) {
        summaries[brick] = summarize(grid, brick);
        for (uint32_t component = 0; component < grid->component_count; component++) {
            const float minimum = brume_brick_minimum(*brume_brick_at(grid, brick, component));
            statistics.min_value = fminf(statistics.min_value, minimum * grid->value_scale);
        }
    }
    brume_value_histogram *values = brume_allocate(1, sizeof *values);
    brume_value_histogram *depths = brume_allocate(1, sizeof *depths);
    const size_t cell_count = brume_brick_grid_cell_count(grid);
    for (size_t cell = 0; cell < cell_count; cell++) {
        if (grid->indices[cell] == BRUME_NONE)
            continue;
        const brick_summary summary = summaries[grid->indices[cell]];
        if (summary.mean > 0)
            brume_value_histogram_add(values, summary.mean_by_mass * grid->value_scale,
                                      summary.mean / summary.mean_by_mass);
    }
    for (int axis = 0; axis < 3; axis++)
        add_columns(grid, summaries, axis, depths);
    statistics.typical_value = brume_value_histogram_typical(values);
    statistics.typical_optical_depth = brume_value_histogram_typical(depths);
    free(depths);
    free(values);
    free(summaries);
    return statistics;
}
