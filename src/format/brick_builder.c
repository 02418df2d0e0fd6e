#include "format/brick_builder.h"

#include "base/jobs.h"
#include "format/brick.h"
#include "format/brick_quantizer.h"

#include <string.h>

/* The largest magnitude becomes this half float, so a plateau at the peak is stored exactly and
 * the faintest values keep the most range. */
#define SCALED_PEAK 32768.0f
#define SMALLEST_VALUE_SCALE 0x1p-120f

enum {
    CELLS_PER_JOB = 256,
    JOBS_PER_BATCH = 128,
    CELLS_PER_BATCH = CELLS_PER_JOB * JOBS_PER_BATCH
};

/* Cells are quantised a batch at a time on all cores, then numbered in order on one. */
typedef struct brick_builder {
    const brume_voxel_channel *voxels;
    brume_brick_grid *grid;
    brume_ivec3 first_voxel;
    size_t cell_count, brick_words;
    size_t batch_start;
    uint32_t *batch; /* a brick for each of its cells that is not empty */
    size_t brick_capacity;
    /* The distinct bricks by hash, with open addressing. Its size is a power of two. */
    uint32_t *slots;
    size_t slot_count;
} brick_builder;

/* False if the cell is all 0. */
static bool quantize_cell(const brick_builder *builder, brume_uvec3 cell, uint32_t *brick) {
    const brume_brick_grid *grid = builder->grid;
    brume_ivec3 first;
    for (int axis = 0; axis < 3; axis++)
        first.raw[axis] =
            builder->first_voxel.raw[axis] + BRUME_BRICK_SPAN * (int32_t)cell.raw[axis];
    bool occupied = false;
    for (uint32_t component = 0; component < grid->component_count; component++) {
        brume_brick_quantize(&builder->voxels->components[component], first, grid->value_scale,
                             grid->bits, brick);
        occupied |= *brick != 0;
        brick += 1 + 4 * grid->bits;
    }
    return occupied;
}

static void quantize_cells(void *user, size_t job) {
    const brick_builder *builder = user;
    const size_t start = builder->batch_start + job * CELLS_PER_JOB;
    const size_t end = BRUME_MIN(start + CELLS_PER_JOB, builder->cell_count);
    for (size_t index = start; index < end; index++) {
        const brume_uvec3 cell = brume_cell_at(builder->grid->cell_counts, (uint32_t)index);
        uint32_t *brick = builder->batch + (index - builder->batch_start) * builder->brick_words;
        builder->grid->indices[index] = quantize_cell(builder, cell, brick) ? 0 : BRUME_NONE;
    }
}

static bool is_brick(const brick_builder *builder, uint32_t index, const uint32_t *words) {
    return !memcmp(brume_brick_at(builder->grid, index, 0), words,
                   builder->brick_words * sizeof *words);
}

/* The slot that holds this brick, or the free one where it belongs. */
static uint32_t *find_slot(const brick_builder *builder, const uint32_t *words) {
    uint64_t hash = 0;
    for (size_t word = 0; word < builder->brick_words; word++)
        hash = (hash ^ hash >> 32 ^ words[word]) * 0x9e3779b97f4a7c15u;
    for (size_t probe = hash >> 32;; probe++) {
        uint32_t *slot = &builder->slots[probe & (builder->slot_count - 1)];
        if (*slot == BRUME_NONE || is_brick(builder, *slot, words))
            return slot;
    }
}

static void grow_slots(brick_builder *builder) {
    builder->slot_count = BRUME_MAX(4 * builder->slot_count, 1024);
    builder->slots = brume_reallocate(builder->slots, builder->slot_count, sizeof(uint32_t));
    memset(builder->slots, 0xff, builder->slot_count * sizeof(uint32_t));
    for (uint32_t brick = 0; brick < builder->grid->brick_count; brick++)
        *find_slot(builder, brume_brick_at(builder->grid, brick, 0)) = brick;
}

static uint32_t find_or_add_brick(brick_builder *builder, const uint32_t *words) {
    brume_brick_grid *grid = builder->grid;
    if (2 * (size_t)grid->brick_count >= builder->slot_count)
        grow_slots(builder);
    uint32_t *slot = find_slot(builder, words);
    if (*slot == BRUME_NONE) {
        const size_t brick_bytes = builder->brick_words * sizeof *words;
        *slot = grid->brick_count++;
        grid->bricks = brume_array_grow(grid->bricks, &builder->brick_capacity, grid->brick_count,
                                        brick_bytes);
        memcpy(brume_brick_at(grid, *slot, 0), words, brick_bytes);
    }
    return *slot;
}

static void build_batch(brick_builder *builder) {
    const size_t count = BRUME_MIN(CELLS_PER_BATCH, builder->cell_count - builder->batch_start);
    brume_parallel_for(brume_divide_up(count, CELLS_PER_JOB), quantize_cells, builder);
    uint32_t *indices = builder->grid->indices + builder->batch_start;
    uint32_t previous = BRUME_NONE;
    for (size_t cell = 0; cell < count; cell++) {
        if (indices[cell] == BRUME_NONE)
            continue;
        const uint32_t *words = builder->batch + cell * builder->brick_words;
        if (previous == BRUME_NONE || !is_brick(builder, previous, words))
            previous = find_or_add_brick(builder, words);
        indices[cell] = previous;
    }
}

static bool build_bricks(const brume_voxel_channel *voxels, brume_ivec3 first_voxel,
                         brume_brick_grid *grid, brume_error *error) {
    brick_builder builder = {
        .voxels = voxels,
        .grid = grid,
        .first_voxel = first_voxel,
        .cell_count = brume_brick_grid_cell_count(grid),
        .brick_words = brume_brick_grid_brick_words(grid),
    };
    grid->indices = brume_allocate(builder.cell_count, sizeof *grid->indices);
    builder.batch = brume_allocate(BRUME_MIN(builder.cell_count, CELLS_PER_BATCH),
                                   builder.brick_words * sizeof(uint32_t));
    while (builder.batch_start < builder.cell_count && grid->brick_count <= BRUME_MAX_BRICKS) {
        build_batch(&builder);
        builder.batch_start += CELLS_PER_BATCH;
    }
    free(builder.batch);
    free(builder.slots);
    if (grid->brick_count > BRUME_MAX_BRICKS)
        return brume_fail(error, BRUME_ERROR_LIMIT, "a grid needs more than the limit of %u bricks",
                          BRUME_MAX_BRICKS);
    brume_brick_grid_complete(grid);
    return true;
}

bool brume_brick_grid_build(const brume_voxel_channel *voxels, uint32_t component_count,
                            uint32_t bits, brume_bounded_grid *built, brume_error *error) {
    *built = (brume_bounded_grid){0};
    const brume_voxel_extent extent = brume_voxel_channel_extent(voxels);
    if (extent.max_magnitude < SMALLEST_VALUE_SCALE * SCALED_PEAK)
        return true;
    const brume_voxel_box cells = brume_voxel_box_cells(extent.box);
    if (!brume_brick_grid_check_size(brume_voxel_box_counts(cells), error))
        return false;
    brume_ivec3 first;
    for (int axis = 0; axis < 3; axis++) {
        first.raw[axis] = BRUME_BRICK_SPAN * cells.first.raw[axis];
        built->support_min.raw[axis] = (uint32_t)(extent.box.first.raw[axis] - 1 - first.raw[axis]);
        built->support_max.raw[axis] = (uint32_t)(extent.box.last.raw[axis] + 1 - first.raw[axis]);
    }
    const brume_affine offset =
        brume_affine_translation((brume_dvec3){{first.x, first.y, first.z}});
    built->grid = (brume_brick_grid){
        .volume_from_voxel = brume_affine_multiply(&voxels->volume_from_voxel, &offset),
        .cell_counts = brume_voxel_box_counts(cells),
        .bits = bits,
        .component_count = component_count,
        .value_scale = extent.max_magnitude / SCALED_PEAK,
    };
    if (build_bricks(voxels, first, &built->grid, error))
        return true;
    brume_brick_grid_free(&built->grid);
    return false;
}

brume_box brume_bounds_include_grid(brume_box bounds, const brume_bounded_grid *bounded) {
    if (bounded->grid.component_count != 1)
        return bounds;
    const brume_uvec3 min = bounded->support_min, max = bounded->support_max;
    const brume_box support = {{{min.x, min.y, min.z}}, {{max.x, max.y, max.z}}};
    return brume_box_union(bounds, brume_affine_box(&bounded->grid.volume_from_voxel, support));
}
