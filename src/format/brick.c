#include "format/brick.h"

#include "base/memory.h"

#include <math.h>

void brume_brick_pack(const uint8_t levels[BRUME_BRICK_SLOTS], uint32_t bits, uint32_t *brick) {
    for (uint32_t word = 0; word < 4 * bits; word++) {
        uint32_t packed = 0;
        for (uint32_t shift = 0; shift < 32; shift += bits)
            packed |= (uint32_t)*levels++ << shift;
        brick[1 + word] = packed;
    }
}

static brume_uvec3 group_counts(const brume_brick_grid *grid) {
    const brume_uvec3 cells = grid->cell_counts;
    return (brume_uvec3){{(cells.x + 3) / 4, (cells.y + 3) / 4, (cells.z + 1) / 2}};
}

size_t brume_brick_grid_cell_count(const brume_brick_grid *grid) {
    return (size_t)grid->cell_counts.x * grid->cell_counts.y * grid->cell_counts.z;
}

size_t brume_brick_grid_group_count(const brume_brick_grid *grid) {
    const brume_uvec3 groups = group_counts(grid);
    return (size_t)groups.x * groups.y * groups.z;
}

size_t brume_brick_grid_brick_words(const brume_brick_grid *grid) {
    return (size_t)grid->component_count * (1 + 4 * grid->bits);
}

uint64_t brume_brick_grid_memory_bytes(const brume_brick_grid *grid) {
    return sizeof(uint32_t) *
           (brume_brick_grid_cell_count(grid) + brume_brick_grid_group_count(grid) +
            grid->brick_count * brume_brick_grid_brick_words(grid));
}

void brume_brick_grid_free(brume_brick_grid *grid) {
    free(grid->indices);
    free(grid->occupancy);
    free(grid->bricks);
    *grid = (brume_brick_grid){0};
}

bool brume_brick_grid_check_size(brume_uvec3 cell_counts, brume_error *error) {
    const uint64_t x = cell_counts.x, y = cell_counts.y, z = cell_counts.z;
    if (BRUME_MAX(x, BRUME_MAX(y, z)) <= BRUME_MAX_CELLS_ALONG_AXIS && x * y * z <= BRUME_MAX_CELLS)
        return true;
    return brume_fail(error, BRUME_ERROR_LIMIT,
                      "a grid spans %u x %u x %u cells of 4 voxels a side; the limit is %u along "
                      "an axis and %u in all",
                      cell_counts.x, cell_counts.y, cell_counts.z, BRUME_MAX_CELLS_ALONG_AXIS,
                      BRUME_MAX_CELLS);
}

void brume_brick_grid_complete(brume_brick_grid *grid) {
    const brume_uvec3 cells = grid->cell_counts, groups = group_counts(grid);
    grid->occupancy = brume_allocate(brume_brick_grid_group_count(grid), sizeof(uint32_t));
    const uint32_t *index = grid->indices;
    for (uint32_t z = 0; z < cells.z; z++) {
        for (uint32_t y = 0; y < cells.y; y++) {
            uint32_t *row =
                grid->occupancy + brume_cell_index(groups, (brume_uvec3){{0, y / 4, z / 2}});
            const uint32_t first_bit = 4 * (y % 4) + 16 * (z % 2);
            for (uint32_t x = 0; x < cells.x; x++)
                row[x / 4] |= (uint32_t)(*index++ != BRUME_NONE) << (first_bit + x % 4);
        }
    }
    float largest = 0;
    for (uint32_t brick = 0; brick < grid->brick_count; brick++)
        for (uint32_t component = 0; component < grid->component_count; component++)
            largest = fmaxf(largest, brume_brick_maximum(*brume_brick_at(grid, brick, component)));
    grid->max_value = largest * grid->value_scale;
}

float brume_brick_grid_sample(const brume_brick_grid *grid, brume_dvec3 point_voxel,
                              uint32_t component) {
    brume_uvec3 cell, first;
    float fractions[3];
    for (int axis = 0; axis < 3; axis++) {
        const double position = point_voxel.raw[axis];
        if (!(position >= 0 && position < BRUME_BRICK_SPAN * grid->cell_counts.raw[axis]))
            return 0;
        const uint32_t voxel = (uint32_t)position;
        cell.raw[axis] = voxel / BRUME_BRICK_SPAN;
        first.raw[axis] = voxel % BRUME_BRICK_SPAN;
        fractions[axis] = (float)(position - voxel);
    }
    const uint32_t index = grid->indices[brume_cell_index(grid->cell_counts, cell)];
    if (index == BRUME_NONE)
        return 0;
    const uint32_t *brick = brume_brick_at(grid, index, component);
    float level = 0;
    for (uint32_t corner = 0; corner < 8; corner++) {
        const uint32_t x = corner & 1, y = corner >> 1 & 1, z = corner >> 2;
        const float weight = (x ? fractions[0] : 1 - fractions[0]) *
                             (y ? fractions[1] : 1 - fractions[1]) *
                             (z ? fractions[2] : 1 - fractions[2]);
        const uint32_t slot = brume_brick_slot(first.x + x, first.y + y, first.z + z);
        level += weight * (float)brume_brick_level(brick, grid->bits, slot);
    }
    const float minimum = brume_brick_minimum(*brick), maximum = brume_brick_maximum(*brick);
    const float fraction = level / (float)brume_brick_top_level(grid->bits);
    return (minimum + (maximum - minimum) * fraction) * grid->value_scale;
}
