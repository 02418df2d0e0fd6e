#include "format/voxel_grid.h"

#include "format/brick.h"

#include <assert.h>

/* Shifts round down, also below 0. */
enum {
    BLOCK_SHIFT = 3,
    BLOCK_MASK = BRUME_BLOCK_SIDE - 1
};

bool brume_voxel_transform_is_valid(const brume_affine *volume_from_voxel) {
    brume_affine inverse;
    if (!brume_affine_invert(volume_from_voxel, &inverse))
        return false;
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 4; column++)
            if (fmax(fabs(volume_from_voxel->rows[row][column]), fabs(inverse.rows[row][column])) >
                1e30)
                return false;
    return true;
}

int32_t brume_voxel_box_longest_side(brume_voxel_box box) {
    const brume_uvec3 counts = brume_voxel_box_counts(box);
    return (int32_t)BRUME_MAX(counts.x, BRUME_MAX(counts.y, counts.z));
}

brume_voxel_box brume_voxel_box_cells(brume_voxel_box box) {
    for (int axis = 0; axis < 3; axis++) {
        box.first.raw[axis] = (box.first.raw[axis] - 1) >> 2;
        box.last.raw[axis] >>= 2;
    }
    return box;
}

brume_uvec3 brume_voxel_box_counts(brume_voxel_box box) {
    brume_uvec3 counts;
    for (int axis = 0; axis < 3; axis++)
        counts.raw[axis] = (uint32_t)BRUME_MAX(box.last.raw[axis] - box.first.raw[axis] + 1, 0);
    return counts;
}

static brume_voxel_box shifted_down(brume_voxel_box box, int shift) {
    for (int axis = 0; axis < 3; axis++) {
        box.first.raw[axis] >>= shift;
        box.last.raw[axis] >>= shift;
    }
    return box;
}

static brume_voxel_box overlap(brume_voxel_box a, brume_voxel_box b) {
    for (int axis = 0; axis < 3; axis++) {
        a.first.raw[axis] = BRUME_MAX(a.first.raw[axis], b.first.raw[axis]);
        a.last.raw[axis] = BRUME_MIN(a.last.raw[axis], b.last.raw[axis]);
    }
    return a;
}

static brume_voxel_box cube(brume_ivec3 first, int32_t side) {
    return (brume_voxel_box){first, {{first.x + side - 1, first.y + side - 1, first.z + side - 1}}};
}

static brume_voxel_box voxels_of_block(brume_ivec3 block) {
    return cube((brume_ivec3){{block.x * BRUME_BLOCK_SIDE, block.y * BRUME_BLOCK_SIDE,
                               block.z * BRUME_BLOCK_SIDE}},
                BRUME_BLOCK_SIDE);
}

static brume_voxel_box blocks_of_grid(const brume_voxel_grid *grid) {
    brume_voxel_box blocks = {.first = grid->first_block};
    for (int axis = 0; axis < 3; axis++)
        blocks.last.raw[axis] = blocks.first.raw[axis] + (int32_t)grid->block_counts.raw[axis] - 1;
    return blocks;
}

static size_t offset_in_block(brume_ivec3 voxel) {
    return (voxel.x & BLOCK_MASK) +
           BRUME_BLOCK_SIDE * ((voxel.y & BLOCK_MASK) + BRUME_BLOCK_SIDE * (voxel.z & BLOCK_MASK));
}

/* Null outside the grid. */
static uint32_t *table_entry(const brume_voxel_grid *grid, brume_ivec3 block) {
    brume_uvec3 offset;
    for (int axis = 0; axis < 3; axis++) {
        offset.raw[axis] = (uint32_t)(block.raw[axis] - grid->first_block.raw[axis]);
        if (offset.raw[axis] >= grid->block_counts.raw[axis])
            return NULL;
    }
    return &grid->table[brume_cell_index(grid->block_counts, offset)];
}

static brume_voxel_block block_at(const brume_voxel_grid *grid, brume_ivec3 block) {
    const uint32_t *entry = table_entry(grid, block);
    return entry ? grid->blocks.items[*entry] : (brume_voxel_block){0};
}

static brume_voxel_grid create(brume_voxel_box blocks) {
    const brume_uvec3 counts = brume_voxel_box_counts(blocks);
    brume_voxel_grid grid = {
        .first_block = blocks.first,
        .block_counts = counts,
        .table = brume_allocate((size_t)counts.x * counts.y * counts.z, sizeof(uint32_t)),
    };
    brume_array_push(&grid.blocks, (brume_voxel_block){0});
    return grid;
}

bool brume_voxel_grid_create(brume_voxel_box box, brume_voxel_grid *grid, brume_error *error) {
    if (!brume_brick_grid_check_size(brume_voxel_box_counts(brume_voxel_box_cells(box)), error))
        return false;
    *grid = create(shifted_down(box, BLOCK_SHIFT));
    return true;
}

void brume_voxel_grid_free(brume_voxel_grid *grid) {
    for (size_t block = 0; block < grid->blocks.count; block++)
        free(grid->blocks.items[block].values);
    free(grid->blocks.items);
    free(grid->table);
    *grid = (brume_voxel_grid){0};
}

float *brume_voxel_grid_edit(brume_voxel_grid *grid, brume_ivec3 voxel) {
    uint32_t *entry = table_entry(grid, shifted_down(cube(voxel, 1), BLOCK_SHIFT).first);
    assert(entry);
    const brume_voxel_block block = grid->blocks.items[*entry];
    if (block.values)
        return block.values + offset_in_block(voxel);
    float *values = brume_reallocate(NULL, BRUME_BLOCK_VOXELS, sizeof *values);
    for (size_t i = 0; i < BRUME_BLOCK_VOXELS; i++)
        values[i] = block.uniform;
    *entry = (uint32_t)grid->blocks.count;
    brume_array_push(&grid->blocks, (brume_voxel_block){.values = values});
    return values + offset_in_block(voxel);
}

static void fill_in_block(brume_voxel_grid *grid, brume_ivec3 block, brume_voxel_box box,
                          float value) {
    const brume_voxel_box part = overlap(box, voxels_of_block(block));
    const brume_uvec3 counts = brume_voxel_box_counts(part);
    if (counts.x * counts.y * counts.z < BRUME_BLOCK_VOXELS) {
        BRUME_FOR_EACH_INDEX(voxel, part) {
            *brume_voxel_grid_edit(grid, voxel) = value;
        }
        return;
    }
    const brume_voxel_block latest = grid->blocks.items[grid->blocks.count - 1];
    if (latest.values || latest.uniform != value)
        brume_array_push(&grid->blocks, (brume_voxel_block){.uniform = value});
    *table_entry(grid, block) = (uint32_t)grid->blocks.count - 1;
}

void brume_voxel_grid_fill(brume_voxel_grid *grid, brume_voxel_box box, float value) {
    if (value == 0)
        return;
    const brume_voxel_box blocks = overlap(shifted_down(box, BLOCK_SHIFT), blocks_of_grid(grid));
    BRUME_FOR_EACH_INDEX(block, blocks) {
        fill_in_block(grid, block, box, value);
    }
}

static bool blocks_are_uniform(const brume_voxel_grid *grid, brume_voxel_box blocks, float *value) {
    *value = block_at(grid, blocks.first).uniform;
    BRUME_FOR_EACH_INDEX(index, blocks) {
        const brume_voxel_block block = block_at(grid, index);
        if (block.values || block.uniform != *value)
            return false;
    }
    return true;
}

bool brume_voxel_grid_gather(const brume_voxel_grid *grid, brume_ivec3 first, int side,
                             float *values) {
    const brume_voxel_box box = cube(first, side), blocks = shifted_down(box, BLOCK_SHIFT);
    if (blocks_are_uniform(grid, blocks, values))
        return false;
    BRUME_FOR_EACH_INDEX(index, blocks) {
        const brume_voxel_block block = block_at(grid, index);
        const brume_voxel_box part = overlap(box, voxels_of_block(index));
        BRUME_FOR_EACH_INDEX(voxel, part) {
            values[voxel.x - first.x + side * (voxel.y - first.y + side * (voxel.z - first.z))] =
                block.values ? block.values[offset_in_block(voxel)] : block.uniform;
        }
    }
    return true;
}

float brume_voxel_grid_sample(const brume_voxel_grid *grid, brume_dvec3 point_voxel) {
    brume_ivec3 first;
    float fractions[3], values[8] = {0};
    for (int axis = 0; axis < 3; axis++) {
        if (!(fabs(point_voxel.raw[axis]) <= BRUME_MAX_VOXEL_INDEX))
            return 0;
        const double whole = floor(point_voxel.raw[axis]);
        first.raw[axis] = (int32_t)whole;
        fractions[axis] = (float)(point_voxel.raw[axis] - whole);
    }
    if (brume_voxel_grid_gather(grid, first, 2, values))
        for (int axis = 0; axis < 3; axis++)
            for (int i = 0; i < 4 >> axis; i++)
                values[i] = values[2 * i] + fractions[axis] * (values[2 * i + 1] - values[2 * i]);
    return values[0];
}

void brume_voxel_channel_free(brume_voxel_channel *channel) {
    for (int component = 0; component < 3; component++)
        brume_voxel_grid_free(&channel->components[component]);
}

static void extend(brume_voxel_extent *extent, brume_voxel_box box, float value) {
    if (value == 0)
        return;
    if (extent->max_magnitude == 0)
        extent->box = box;
    extent->max_magnitude = BRUME_MAX(extent->max_magnitude, fabsf(value));
    for (int axis = 0; axis < 3; axis++) {
        extent->box.first.raw[axis] = BRUME_MIN(extent->box.first.raw[axis], box.first.raw[axis]);
        extent->box.last.raw[axis] = BRUME_MAX(extent->box.last.raw[axis], box.last.raw[axis]);
    }
}

static void extend_by_values(brume_voxel_extent *extent, brume_voxel_box block,
                             const float *values) {
    brume_voxel_box rows = block;
    rows.last.x = rows.first.x;
    BRUME_FOR_EACH_INDEX(start, rows) {
        const float *row = values + offset_in_block(start);
        float largest = 0;
        uint32_t filled = 0;
        for (int x = 0; x < BRUME_BLOCK_SIDE; x++) {
            largest = BRUME_MAX(largest, fabsf(row[x]));
            filled |= (uint32_t)(row[x] != 0) << x;
        }
        if (!filled)
            continue;
        brume_voxel_box run = {start, start};
        run.first.x += __builtin_ctz(filled);
        run.last.x += 31 - __builtin_clz(filled);
        extend(extent, run, largest);
    }
}

brume_voxel_extent brume_voxel_channel_extent(const brume_voxel_channel *channel) {
    brume_voxel_extent extent = {.box.last = {{-1, -1, -1}}};
    for (int component = 0; component < 3; component++) {
        const brume_voxel_grid *grid = &channel->components[component];
        const brume_voxel_box blocks = blocks_of_grid(grid);
        BRUME_FOR_EACH_INDEX(index, blocks) {
            const brume_voxel_block block = block_at(grid, index);
            const brume_voxel_box voxels = voxels_of_block(index);
            extend(&extent, voxels, block.uniform);
            if (block.values)
                extend_by_values(&extent, voxels, block.values);
        }
    }
    return extent;
}

static float mean_of_eight(const float *first) {
    enum {
        ROW = BRUME_BLOCK_SIDE,
        SLICE = ROW * ROW
    };
    const float *second = first + SLICE;
    return (((first[0] + first[1]) + (first[ROW] + first[ROW + 1])) +
            ((second[0] + second[1]) + (second[ROW] + second[ROW + 1]))) /
           8;
}

static void halve_block(const brume_voxel_grid *fine, brume_ivec3 index, brume_voxel_grid *coarse) {
    const brume_voxel_block block = block_at(fine, index);
    const brume_voxel_box voxels = shifted_down(voxels_of_block(index), 1);
    if (!block.values) {
        brume_voxel_grid_fill(coarse, voxels, block.uniform);
        return;
    }
    float *octant = brume_voxel_grid_edit(coarse, voxels.first);
    const brume_voxel_box offsets = cube((brume_ivec3){0}, BRUME_BLOCK_SIDE / 2);
    BRUME_FOR_EACH_INDEX(offset, offsets) {
        octant[offset_in_block(offset)] = mean_of_eight(block.values + 2 * offset_in_block(offset));
    }
}

static brume_voxel_grid halve(const brume_voxel_grid *fine) {
    const brume_voxel_box blocks = shifted_down(blocks_of_grid(fine), 1);
    brume_voxel_grid coarse = create(blocks);
    BRUME_FOR_EACH_INDEX(block, blocks) {
        const brume_voxel_box children =
            cube((brume_ivec3){{2 * block.x, 2 * block.y, 2 * block.z}}, 2);
        float value;
        if (blocks_are_uniform(fine, children, &value)) {
            brume_voxel_grid_fill(&coarse, voxels_of_block(block), value);
            continue;
        }
        BRUME_FOR_EACH_INDEX(child, children) {
            halve_block(fine, child, &coarse);
        }
    }
    return coarse;
}

brume_affine brume_voxel_from_coarse(int32_t factor) {
    const double scale = factor, centre = (scale - 1) / 2;
    return (brume_affine){{{scale, 0, 0, centre}, {0, scale, 0, centre}, {0, 0, scale, centre}}};
}

brume_voxel_channel brume_voxel_channel_halve(const brume_voxel_channel *channel) {
    const brume_affine fine_from_coarse = brume_voxel_from_coarse(2);
    brume_voxel_channel coarse = {
        .volume_from_voxel = brume_affine_multiply(&channel->volume_from_voxel, &fine_from_coarse),
    };
    for (int component = 0; component < 3; component++)
        if (channel->components[component].table)
            coarse.components[component] = halve(&channel->components[component]);
    return coarse;
}
