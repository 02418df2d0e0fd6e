#include "world/fluid/fluid.h"

#include "format/brick.h"
#include "world/state.h"
#include "world/volume.h"

#include <math.h>

enum {
    LEAST_RESOLUTION = 8,
    MOST_CYCLES = 32,
    ALL_SIDES = 2 * BRUME_SIDE_MAX_Z - 1
};

/* Past this, a step's numbers could leave the range of floats. */
static const double LARGEST = 1e6;

brume_fluid_shape brume_fluid_shape_of(const brume_fluid_desc *desc) {
    const brume_dvec3 corner = brume_dvec3_from(desc->bounds_min);
    const brume_dvec3 size = brume_dvec3_subtract(brume_dvec3_from(desc->bounds_max), corner);
    const double voxel = fmax(size.x, fmax(size.y, size.z)) / desc->resolution;
    brume_fluid_shape shape = {.grid_from_cell = brume_affine_translation(corner)};
    for (int axis = 0; axis < 3; axis++) {
        const double blocks = ceil(size.raw[axis] / voxel / BRUME_BRICK_SPAN - 1e-6);
        shape.counts.raw[axis] = BRUME_BRICK_SPAN * (int32_t)fmax(blocks, 1);
        shape.grid_from_cell.rows[axis][axis] = voxel;
    }
    return shape;
}

brume_affine brume_fluid_grid_from_sample(const brume_fluid_shape *shape) {
    const brume_affine cell_from_sample =
        brume_affine_translation((brume_dvec3){{-0.5, -0.5, -0.5}});
    return brume_affine_multiply(&shape->grid_from_cell, &cell_from_sample);
}

static void complete(brume_fluid_desc *desc) {
    desc->label = NULL;
    if (brume_field_is_zero(desc->bounds_min, 3) && brume_field_is_zero(desc->bounds_max, 3)) {
        memcpy(desc->bounds_min, (const double[]){-2, 0, -2}, sizeof desc->bounds_min);
        memcpy(desc->bounds_max, (const double[]){2, 4, 2}, sizeof desc->bounds_max);
    }
    desc->resolution = desc->resolution ? desc->resolution : 96;
    desc->pressure_cycles = desc->pressure_cycles ? desc->pressure_cycles : 3;
    if (!desc->closed_sides && !(desc->literal & BRUME_FLUID_CLOSED_SIDES))
        desc->closed_sides = BRUME_SIDE_MIN_Y;
    const struct {
        double *value, fallback;
        uint32_t field;
    } defaults[] = {
        {&desc->steps_per_second, 30, 0},
        {&desc->buoyancy, 3, BRUME_FLUID_BUOYANCY},
        {&desc->vorticity, 5, BRUME_FLUID_VORTICITY},
        {&desc->turbulence, 3, BRUME_FLUID_TURBULENCE},
        {&desc->cooling, 0.8, BRUME_FLUID_COOLING},
        {&desc->burn_rate, 2, BRUME_FLUID_BURN_RATE},
        {&desc->ignition_heat, 0.2, BRUME_FLUID_IGNITION_HEAT},
        {&desc->burn_heat, 2, BRUME_FLUID_BURN_HEAT},
        {&desc->soot, 0.6, BRUME_FLUID_SOOT},
        {&desc->expansion, 1, BRUME_FLUID_EXPANSION},
    };
    for (size_t i = 0; i < BRUME_COUNT(defaults); i++)
        brume_field_default(defaults[i].value, 1, desc->literal & defaults[i].field,
                            defaults[i].fallback);
}

static bool check_counts(const brume_fluid_desc *desc, brume_error *error) {
    if (desc->resolution < LEAST_RESOLUTION || desc->resolution > BRUME_MAX_FLUID_RESOLUTION)
        return brume_fail(error, BRUME_ERROR_LIMIT, "resolution is %u; it must be from %d to %d",
                          desc->resolution, LEAST_RESOLUTION, BRUME_MAX_FLUID_RESOLUTION);
    for (int axis = 0; axis < 3; axis++)
        if (!(desc->bounds_max[axis] - desc->bounds_min[axis] >= 1 / LARGEST))
            return brume_fail(error, BRUME_ERROR_ARGUMENT,
                              "bounds_max must be above bounds_min on every axis");
    return brume_choice_check("pressure_cycles", (int)desc->pressure_cycles, MOST_CYCLES, error) &&
           brume_choice_check("closed_sides", (int)desc->closed_sides, ALL_SIDES, error);
}

static bool check(const brume_fluid_desc *desc, brume_error *error) {
    const brume_field_range ranges[] = {
        BRUME_SIGNED(desc, bounds_min),
        BRUME_SIGNED(desc, bounds_max),
        BRUME_RANGE_OF(desc, steps_per_second, 1, 1000),
        BRUME_RANGE_OF(desc, buoyancy, -LARGEST, LARGEST),
        BRUME_RANGE_OF(desc, weight, -LARGEST, LARGEST),
        BRUME_RANGE_OF(desc, wind, -LARGEST, LARGEST),
        BRUME_RANGE_OF(desc, vorticity, 0, LARGEST),
        BRUME_RANGE_OF(desc, turbulence, 0, LARGEST),
        BRUME_RANGE_OF(desc, cooling, 0, LARGEST),
        BRUME_RANGE_OF(desc, fading, 0, LARGEST),
        BRUME_RANGE_OF(desc, burn_rate, 0, LARGEST),
        BRUME_RANGE_OF(desc, ignition_heat, 0, LARGEST),
        BRUME_RANGE_OF(desc, burn_heat, 0, LARGEST),
        BRUME_RANGE_OF(desc, soot, 0, LARGEST),
        BRUME_RANGE_OF(desc, expansion, 0, LARGEST),
    };
    return brume_fields_check(ranges, BRUME_COUNT(ranges), error) && check_counts(desc, error);
}

/* A file's look follows from the statistics of all its frames. A fluid's are yet to come, so it
 * gets those of a usual plume and flame that fill such a box. */
static void describe(brume_grid_resource *grid, bool burns) {
    const brume_fluid_shape shape = brume_fluid_shape_of(grid->fluid);
    const brume_dvec3 counts = {{shape.counts.x, shape.counts.y, shape.counts.z}};
    const brume_box bounds = brume_affine_box(&shape.grid_from_cell, (brume_box){.max = counts});
    const float side = (float)(shape.grid_from_cell.rows[0][0] * grid->fluid->resolution);
    const brume_volume_statistics statistics[] = {
        [BRUME_CHANNEL_DENSITY] = {0, 1, 0.4f, 0.1f * side},
        [BRUME_CHANNEL_TEMPERATURE] = {0, BRUME_FLUID_MOST_HEAT, 0.8f, 0.15f * side},
        [BRUME_CHANNEL_FLAME] = {0, 1, 0.4f, 0.06f * side},
    };
    brume_bvol_description *description = &grid->bvol.description;
    *description = (brume_bvol_description){.frame_count = 1,
                                            .mip_count = 1,
                                            .frames_per_second = grid->fluid->steps_per_second,
                                            .bounds = bounds};
    for (brume_channel channel = 0; channel < BRUME_COUNT(statistics); channel++)
        description->channels[channel] =
            (brume_bvol_channel){.bits = 8,
                                 .volume_from_voxel = brume_fluid_grid_from_sample(&shape),
                                 .statistics = statistics[channel]};
    grid->is_only_smoke = !burns;
}

static void refresh_volumes(brume_world *world, const brume_grid_resource *grid, bool restarts) {
    BRUME_EACH(brume_volume_object, volume, world, BRUME_KIND_VOLUME) {
        if (volume->grid != grid)
            continue;
        volume->fire.is_prepared = false;
        if (restarts)
            brume_flow_clear(&volume->flow);
    }
    world->content_revision += restarts;
    world->changes |= BRUME_CHANGE_ANY;
}

static bool has_same_steps(const brume_fluid_desc *a, const brume_fluid_desc *b) {
    bool is_same = a->resolution == b->resolution && a->steps_per_second == b->steps_per_second;
    for (int axis = 0; axis < 3; axis++)
        is_same &= a->bounds_min[axis] == b->bounds_min[axis] &&
                   a->bounds_max[axis] == b->bounds_max[axis];
    return is_same;
}

static bool configure(brume_world *world, brume_object *object, const void *given,
                      brume_error *error) {
    brume_grid_resource *grid = (brume_grid_resource *)object;
    brume_fluid_desc desc = *(const brume_fluid_desc *)given;
    complete(&desc);
    if (!check(&desc, error))
        return false;
    const bool burns = grid->fluid && !grid->is_only_smoke;
    refresh_volumes(world, grid, grid->fluid && !has_same_steps(grid->fluid, &desc));
    free(grid->fluid);
    grid->fluid = brume_duplicate(&desc, 1, sizeof desc);
    describe(grid, burns);
    grid->resource.ready = true;
    return true;
}

static void clear(brume_world *world, brume_object *object) {
    free(((brume_grid_resource *)object)->fluid);
    brume_resource_clear(world, object);
}

static const brume_object_class fluid_class = {
    .kind = BRUME_KIND_GRID,
    .bytes = sizeof(brume_grid_resource),
    .configure = configure,
    .clear = clear,
};

bool brume_world_add_fluid(brume_world *world, const brume_fluid_desc *desc, brume_grid *fluid,
                           brume_error *error) {
    return brume_object_add(world, &fluid_class, desc->label ? desc->label : "fluid", desc,
                            &fluid->id, error);
}

brume_grid_resource *brume_fluid_find(brume_world *world, brume_grid handle, brume_error *error) {
    brume_grid_resource *grid =
        brume_handles_find(&world->handles, handle.id, BRUME_KIND_GRID, error);
    if (!grid || grid->fluid)
        return grid;
    brume_error_set(error, BRUME_ERROR_HANDLE, "%s: it is not a fluid",
                    grid->resource.object.label);
    return NULL;
}

bool brume_world_update_fluid(brume_world *world, brume_grid fluid, const brume_fluid_desc *desc,
                              brume_error *error) {
    return brume_fluid_find(world, fluid, error) &&
           brume_object_update(world, &fluid_class, fluid.id, desc->label ? desc->label : "fluid",
                               desc, error);
}

void brume_fluid_note_fuel(brume_world *world, brume_grid_resource *grid) {
    if (!grid->is_only_smoke)
        return;
    describe(grid, true);
    refresh_volumes(world, grid, false);
}
