/* A grid whose voxels are simulated. */
#pragma once

#include "world/grid.h"

typedef struct brume_fluid_shape {
    brume_ivec3 counts;
    brume_affine grid_from_cell;
} brume_fluid_shape;

/* The descriptor has its defaults. */
brume_fluid_shape brume_fluid_shape_of(const brume_fluid_desc *desc);
/* The bricks' samples are at the cells' centres, after one that is outside the box. */
brume_affine brume_fluid_grid_from_sample(const brume_fluid_shape *shape);

/* Null, with an error, unless the handle is a fluid's. */
brume_grid_resource *brume_fluid_find(brume_world *world, brume_grid handle, brume_error *error);
/* A fluid counts as a fire from the time that it first has an emitter of fuel. */
void brume_fluid_note_fuel(brume_world *world, brume_grid_resource *grid);
