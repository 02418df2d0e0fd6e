#include "format/value_moments.h"

#include "base/memory.h"
#include "format/brick.h"

static void add_voxel(brume_value_band *band, brume_dvec3 point, double value) {
    band->mean_value += value;
    band->points.weight++;
    for (int row = 0; row < 3; row++) {
        band->points.first.raw[row] += point.raw[row];
        for (int column = 0; column < 3; column++)
            band->points.second[row][column] += point.raw[row] * point.raw[column];
    }
}

/* Leaving out the far faces counts every voxel of the grid once. */
static void add_cell(const brume_brick_grid *grid, uint32_t index, double typical_value,
                     brume_value_moments *moments) {
    const brume_uvec3 cell = brume_cell_at(grid->cell_counts, index);
    const uint32_t *brick = brume_brick_at(grid, grid->indices[index], 0);
    const double minimum = brume_brick_minimum(*brick);
    const double step = (brume_brick_maximum(*brick) - minimum) / brume_brick_top_level(grid->bits);
    for (uint32_t voxel = 0; voxel < 64; voxel++) {
        const uint32_t x = voxel % 4, y = voxel / 4 % 4, z = voxel / 16;
        const uint32_t level = brume_brick_level(brick, grid->bits, brume_brick_slot(x, y, z));
        const double value = (minimum + step * level) * grid->value_scale;
        if (!(value > 0))
            continue;
        const int band = (int)((BRUME_VALUE_BANDS - 1) * value / (value + typical_value));
        const brume_dvec3 point = {{BRUME_BRICK_SPAN * cell.x + x, BRUME_BRICK_SPAN * cell.y + y,
                                    BRUME_BRICK_SPAN * cell.z + z}};
        add_voxel(&moments->bands[band], point, value);
    }
}

brume_value_moments *brume_value_moments_measure(const brume_brick_grid *grid,
                                                 float typical_value) {
    brume_value_moments *moments = brume_allocate(1, sizeof *moments);
    const size_t cell_count = brume_brick_grid_cell_count(grid);
    for (uint32_t index = 0; index < cell_count; index++)
        if (grid->indices[index] != BRUME_NONE)
            add_cell(grid, index, typical_value, moments);
    for (int band = 0; band < BRUME_VALUE_BANDS; band++)
        moments->bands[band].mean_value /= BRUME_MAX(moments->bands[band].points.weight, 1);
    return moments;
}

void brume_point_moments_add(brume_point_moments *sum, const brume_point_moments *added,
                             double factor) {
    sum->weight += factor * added->weight;
    for (int row = 0; row < 3; row++) {
        sum->first.raw[row] += factor * added->first.raw[row];
        for (int column = 0; column < 3; column++)
            sum->second[row][column] += factor * added->second[row][column];
    }
}

brume_point_moments brume_point_moments_transform(const brume_point_moments *moments,
                                                  const brume_affine *transform) {
    const brume_dvec3 offset = brume_affine_column(transform, 3);
    const brume_dvec3 turned = brume_affine_vector(transform, moments->first);
    brume_point_moments moved = {
        .weight = moments->weight,
        .first = brume_dvec3_add(turned, brume_dvec3_scale(offset, moments->weight))};
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++) {
            double sum =
                turned.raw[row] * offset.raw[column] + offset.raw[row] * moved.first.raw[column];
            for (int term = 0; term < 9; term++)
                sum += transform->rows[row][term / 3] * moments->second[term / 3][term % 3] *
                       transform->rows[column][term % 3];
            moved.second[row][column] = sum;
        }
    }
    return moved;
}
