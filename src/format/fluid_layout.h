/* What a step of a fluid is given. For C and GLSL.
 *
 * Lengths are in voxels and times in steps. Cell (i, j, k) spans from that point to the next. */
#ifndef BRUME_FLUID_LAYOUT_H
#define BRUME_FLUID_LAYOUT_H

#include "base/shared_types.h"

/* Heat is held under this, which gives its channel a known peak. */
#define BRUME_FLUID_MOST_HEAT 4.0f

/* As in brume_fluid_desc. */
BRUME_STRUCT(brume_fluid_physics) {
    brume_ivec3 counts; /* of cells: multiples of 4 */
    brume_uint closed_sides;
    brume_vec3 lift_per_heat, lift_per_smoke, wind;
    float vorticity, turbulence;
    float eddy_size, eddy_drift; /* of the turbulence; the drift is in eddies a step */
    float kept_heat, kept_smoke;
    float burn_rate, ignition_heat, burn_heat, soot, expansion;
};

/* An emitter during one step. */
BRUME_STRUCT(brume_fluid_jet) {
    brume_vec3 start, travel, half_size;
    float radius;
    brume_vec3 amounts; /* smoke, heat and fuel */
    brume_vec3 velocity;
    float expansion;
};
BRUME_BUFFER(brume_fluid_jet, brume_fluid_jet, 4);

/* Of the 64 samples that a brick does not share with those after it. */
BRUME_STRUCT(brume_brick_summary) {
    float sum, square_sum, greatest;
};
BRUME_BUFFER(brume_brick_summary, brume_brick_summary, 4);

#endif
