/* Three walks over the grid: for the spread of its values, for its extent, and to copy it. */
#include "import/vdb/voxels.h"

#include "base/half.h"
#include "format/value_histogram.h"
#include "import/vdb/frustum.h"

/* A value is a solver's accident if it is this many times the median, and no half float either.
 * Keeping it would leave the bricks no precision for the rest. */
#define HUGE_RATIO 1e6f

/* Three halvings make one voxel of a leaf. */
enum {
    MAX_HALVINGS = 3
};

typedef struct grid_converter {
    const brume_vdb_conversion *conversion;
    uint32_t component_count;
    double voxel_size;
    float ceiling;
    brume_value_histogram *magnitudes;
    brume_vdb_repairs repairs;
    brume_box extent; /* of the voxels that are not 0 */
    size_t leaf_count;
    brume_voxel_channel *voxels;
} grid_converter;

/* The share of a voxel that lies inside the surface. Away from it only the sign has a meaning. */
static float fog_from_distance(const grid_converter *converter, float distance, bool is_active) {
    if (!is_active || isnan(distance))
        return distance < 0 ? 1 : 0;
    return (float)fmin(fmax(0.5 - distance / converter->voxel_size, 0), 1);
}

static float source_value(const grid_converter *converter, const brume_vdb_block *block,
                          uint32_t index, uint32_t component) {
    const float *value = block->values + (size_t)index * block->width;
    if (converter->conversion->is_level_set)
        return fog_from_distance(converter, *value, block->is_active[index]);
    if (!block->is_active[index])
        return 0;
    if (block->width > converter->component_count)
        return (float)brume_dvec3_length((brume_dvec3){{value[0], value[1], value[2]}});
    return value[component % block->width];
}

static float clean(grid_converter *converter, float value) {
    brume_vdb_repairs *repairs = &converter->repairs;
    if (!isfinite(value))
        repairs->invalid_count++;
    else if (value < 0 && converter->conversion->channel != BRUME_CHANNEL_VELOCITY)
        repairs->negative_count++;
    else if (fabsf(value) > converter->ceiling || !brume_voxel_is_valid(value, true))
        repairs->huge_count++;
    else
        return value;
    return 0;
}

static brume_ivec3 voxel_at(const brume_vdb_block *block, uint32_t index) {
    const int32_t offset = (int32_t)index;
    return (brume_ivec3){{block->first[0] + offset / 64, block->first[1] + offset / 8 % 8,
                          block->first[2] + offset % 8}};
}

static void measure_values(void *user, const brume_vdb_block *block) {
    const grid_converter *converter = user;
    const double weight = (double)block->side * block->side * block->side / block->value_count;
    for (uint32_t i = 0; i < block->value_count; i++) {
        const float value = source_value(converter, block, i, 0);
        if (brume_voxel_is_valid(value, true))
            brume_value_histogram_add(converter->magnitudes, fabsf(value), weight);
    }
}

static void measure_extent(void *user, const brume_vdb_block *block) {
    grid_converter *converter = user;
    const double reach = block->value_count == 1 ? block->side - 1 : 0;
    bool is_occupied = false;
    for (uint32_t i = 0; i < block->value_count; i++) {
        bool has_value = false;
        for (uint32_t component = 0; component < converter->component_count; component++)
            has_value |= clean(converter, source_value(converter, block, i, component)) != 0;
        const brume_ivec3 voxel = voxel_at(block, i);
        for (int axis = 0; has_value && axis < 3; axis++) {
            brume_box *extent = &converter->extent;
            extent->min.raw[axis] = BRUME_MIN(extent->min.raw[axis], voxel.raw[axis]);
            extent->max.raw[axis] = BRUME_MAX(extent->max.raw[axis], voxel.raw[axis] + reach);
        }
        is_occupied |= has_value;
    }
    converter->leaf_count += is_occupied && block->value_count > 1;
}

static void copy_value(brume_voxel_grid *grid, const brume_vdb_block *block, uint32_t index,
                       uint32_t halvings, float value) {
    brume_voxel_box box = {.first = voxel_at(block, index)};
    for (int axis = 0; axis < 3; axis++) {
        box.first.raw[axis] >>= halvings;
        box.last.raw[axis] = box.first.raw[axis] + (block->side >> halvings) - 1;
    }
    if (block->value_count == 1)
        brume_voxel_grid_fill(grid, box, value);
    else
        *brume_voxel_grid_edit(grid, box.first) += value / (float)(1 << 3 * halvings);
}

static void copy_block(void *user, const brume_vdb_block *block) {
    grid_converter *converter = user;
    for (uint32_t component = 0; component < converter->component_count; component++) {
        for (uint32_t i = 0; i < block->value_count; i++) {
            const float value = clean(converter, source_value(converter, block, i, component));
            if (value != 0)
                copy_value(&converter->voxels->components[component], block, i,
                           converter->repairs.halving_count, value);
        }
    }
}

static void survey(const brume_vdb_grid *grid, grid_converter *converter) {
    converter->magnitudes = brume_allocate(1, sizeof *converter->magnitudes);
    brume_vdb_grid_visit(grid, measure_values, converter);
    converter->ceiling =
        fmaxf(HUGE_RATIO * brume_value_histogram_median(converter->magnitudes), BRUME_HALF_MAX);
    free(converter->magnitudes);
    brume_vdb_grid_visit(grid, measure_extent, converter);
    uint32_t *halvings = &converter->repairs.halving_count;
    while (*halvings < MAX_HALVINGS &&
           converter->leaf_count >> 3 * *halvings > converter->conversion->max_leaves)
        ++*halvings;
}

static bool copy_voxels(const brume_vdb_grid *grid, grid_converter *converter, brume_error *error) {
    brume_voxel_box box;
    for (int axis = 0; axis < 3; axis++) {
        const double first = converter->extent.min.raw[axis],
                     last = converter->extent.max.raw[axis];
        if (fmax(-first, last) > BRUME_MAX_VOXEL_INDEX)
            return brume_fail(error, BRUME_ERROR_LIMIT,
                              "a voxel's index reaches %.0f, past the limit of %d",
                              -first > last ? first : last, BRUME_MAX_VOXEL_INDEX);
        box.first.raw[axis] = (int32_t)first >> converter->repairs.halving_count;
        box.last.raw[axis] = (int32_t)last >> converter->repairs.halving_count;
    }
    for (uint32_t component = 0; component < converter->component_count; component++)
        if (!brume_voxel_grid_create(box, &converter->voxels->components[component], error))
            return false;
    brume_vdb_grid_visit(grid, copy_block, converter);
    return true;
}

static double smallest_voxel_side(const brume_vdb_grid *grid) {
    const brume_dvec3 origin = brume_vdb_volume_from_voxel(grid, (brume_dvec3){0});
    double smallest = INFINITY;
    for (int axis = 0; axis < 3; axis++) {
        brume_dvec3 step = {0};
        step.raw[axis] = 1;
        const brume_dvec3 side =
            brume_dvec3_subtract(brume_vdb_volume_from_voxel(grid, step), origin);
        smallest = fmin(smallest, brume_dvec3_length(side));
    }
    return smallest;
}

bool brume_vdb_convert(const brume_vdb_grid *grid, const brume_vdb_conversion *conversion,
                       brume_voxel_channel *voxels, brume_vdb_repairs *repairs,
                       brume_error *error) {
    *voxels = (brume_voxel_channel){0};
    grid_converter converter = {
        .conversion = conversion,
        .component_count = brume_channel_component_count(conversion->channel),
        .voxel_size = smallest_voxel_side(grid),
        .extent = brume_box_empty(),
        .voxels = voxels,
    };
    survey(grid, &converter);
    repairs->negative_count += converter.repairs.negative_count;
    repairs->invalid_count += converter.repairs.invalid_count;
    repairs->huge_count += converter.repairs.huge_count;
    repairs->halving_count = BRUME_MAX(repairs->halving_count, converter.repairs.halving_count);
    repairs->was_level_set |= conversion->is_level_set;
    if (brume_box_is_empty(converter.extent))
        return true;
    if (!copy_voxels(grid, &converter, error))
        return false;

    const brume_affine source_from_voxel =
        brume_voxel_from_coarse(1 << converter.repairs.halving_count);
    brume_affine volume_from_source;
    if (!brume_vdb_grid_affine(grid, &volume_from_source)) {
        repairs->was_frustum = true;
        voxels->volume_from_voxel = source_from_voxel;
        return brume_vdb_resample_frustum(grid, voxels, error);
    }
    voxels->volume_from_voxel = brume_affine_multiply(&volume_from_source, &source_from_voxel);
    return brume_voxel_transform_is_valid(&voxels->volume_from_voxel) ||
           brume_fail(error, BRUME_ERROR_CORRUPT, "its transform is flat or out of range");
}
