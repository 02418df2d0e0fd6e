#include "world/fluid/physics.h"

#include "world/fluid/fluid.h"
#include "world/transform.h"

#include <math.h>

/* Turbulence scales with the box, so that a finer resolution keeps the large shapes. */
static const double EDDIES_ALONG_BOX = 14, EDDIES_A_SECOND = 2.5;

static brume_vec3 in_voxels(const brume_affine *cell_from_world, brume_dvec3 vector, double scale) {
    const brume_dvec3 voxels = brume_affine_vector(cell_from_world, vector);
    brume_vec3 scaled;
    for (int axis = 0; axis < 3; axis++)
        scaled.raw[axis] = (float)fmin(fmax(voxels.raw[axis] * scale, -1e6), 1e6);
    return scaled;
}

void brume_fluid_order_physics(const brume_fluid_desc *desc, const brume_affine *world_from_grid,
                               brume_flow_order *order) {
    const brume_fluid_shape shape = brume_fluid_shape_of(desc);
    order->world_from_cell = brume_affine_multiply(world_from_grid, &shape.grid_from_cell);
    order->voxel_length = (float)shape.grid_from_cell.rows[0][0];
    order->collides = !desc->ignores_scene;
    order->pressure_cycles = desc->pressure_cycles;
    brume_affine cell_from_world = brume_affine_identity();
    brume_affine_invert(&order->world_from_cell, &cell_from_world);
    const double seconds = 1 / desc->steps_per_second, squared = seconds * seconds;
    const brume_dvec3 up = {{0, 1, 0}};
    order->physics = (brume_fluid_physics){
        .counts = shape.counts,
        .closed_sides = desc->closed_sides,
        .lift_per_heat = in_voxels(&cell_from_world, up, desc->buoyancy * squared),
        .lift_per_smoke = in_voxels(&cell_from_world, up, -desc->weight * squared),
        .wind = in_voxels(&cell_from_world, brume_dvec3_from(desc->wind), seconds),
        .vorticity = (float)(desc->vorticity * seconds),
        .turbulence = (float)fmin(
            desc->turbulence * squared * brume_affine_mean_scale(&cell_from_world), 1e6),
        .eddy_size = (float)(desc->resolution / EDDIES_ALONG_BOX),
        .eddy_drift = (float)(EDDIES_A_SECOND * seconds),
        .kept_heat = (float)exp(-desc->cooling * seconds),
        .kept_smoke = (float)exp(-desc->fading * seconds),
        .burn_rate = (float)(desc->burn_rate * seconds),
        .ignition_heat = (float)desc->ignition_heat,
        .burn_heat = (float)desc->burn_heat,
        .soot = (float)desc->soot,
        .expansion = (float)desc->expansion,
    };
}
