/* The descriptors of live smoke and fire. They are plain data, under the rules of types.h.
 *
 * A fluid is a grid whose voxels are simulated on the device. Each volume that shows it runs a
 * simulation of its own, from its `start_seconds` and at its `speed`. Places are in the grid's own
 * space, which is the world's if the volume has no transform. */
#ifndef BRUME_FLUID_H
#define BRUME_FLUID_H

#include "types.h"

/* The bits of the `literal` of a fluid or an emitter, each for the field of that name. */
typedef enum brume_fluid_field {
    BRUME_FLUID_BUOYANCY = 1 << 0,
    BRUME_FLUID_VORTICITY = 1 << 1,
    BRUME_FLUID_TURBULENCE = 1 << 2,
    BRUME_FLUID_COOLING = 1 << 3,
    BRUME_FLUID_BURN_RATE = 1 << 4,
    BRUME_FLUID_IGNITION_HEAT = 1 << 5,
    BRUME_FLUID_BURN_HEAT = 1 << 6,
    BRUME_FLUID_SOOT = 1 << 7,
    BRUME_FLUID_EXPANSION = 1 << 8,
    BRUME_FLUID_CLOSED_SIDES = 1 << 9,
    BRUME_FLUID_SMOKE = 1 << 10,
    BRUME_FLUID_HEAT = 1 << 11,
    BRUME_FLUID_INTENSITY = 1 << 12,
} brume_fluid_field;

typedef enum brume_side {
    BRUME_SIDE_MIN_X = 1 << 0,
    BRUME_SIDE_MAX_X = 1 << 1,
    BRUME_SIDE_MIN_Y = 1 << 2,
    BRUME_SIDE_MAX_Y = 1 << 3,
    BRUME_SIDE_MIN_Z = 1 << 4,
    BRUME_SIDE_MAX_Z = 1 << 5,
} brume_side;

enum {
    BRUME_MAX_FLUID_RESOLUTION = 512,
    BRUME_MAX_FLUID_EMITTERS = 256,
    /* The most steps that one frame waits for. */
    BRUME_MAX_FLUID_STEPS = 100000
};

/* Smoke, heat and fuel have no unit: 1 is the usual amount. Rates are for a second. */
typedef struct brume_fluid_desc {
    size_t struct_size;
    const char *label;
    uint32_t literal;    /* brume_fluid_field bits */
    uint32_t resolution; /* voxels along the longest side, from 8; 96 */
    /* The box that it fills, which grows to whole blocks of 4 voxels; 4 m wide, on the origin. */
    double bounds_min[3], bounds_max[3];
    double steps_per_second; /* 30 */

    double buoyancy;   /* the upward acceleration of a heat of 1, in m/s2; 3 */
    double weight;     /* the downward one of a smoke of 1 */
    double wind[3];    /* metres a second, in the world's space */
    double vorticity;  /* the rate at which small eddies are spun up; 5 */
    double turbulence; /* a random acceleration of the smoke, in m/s2; 3 */
    double cooling;    /* the rate at which heat fades; 0.8 */
    double fading;     /* the same for smoke */

    double burn_rate;     /* the fuel that burns in a second; 2 */
    double ignition_heat; /* above which it does; 0.2 */
    /* What a fuel of 1 leaves: heat, smoke, and growth of the gas's volume; 2, 0.6 and 1. */
    double burn_heat, soot, expansion;

    uint32_t closed_sides;    /* brume_side bits; BRUME_SIDE_MIN_Y. Smoke leaves by the others */
    uint32_t pressure_cycles; /* of multigrid in a step, up to 32; 3 */
    bool ignores_scene;       /* otherwise it flows around all that has a distance field */
} brume_fluid_desc;

/* A ball in which a fluid has at least these amounts. Tracks may drive POSITION and INTENSITY. */
typedef struct brume_emitter_desc {
    size_t struct_size;
    const char *label;
    uint32_t literal; /* BRUME_FLUID_SMOKE, BRUME_FLUID_HEAT, BRUME_FLUID_INTENSITY */
    brume_grid fluid;
    double position[3];
    double radius_m;          /* 0.2 */
    double size_m[3];         /* of a box around `position` that the ball is swept over */
    double smoke, heat, fuel; /* 1, or 0 with fuel; 1; 0 */
    double velocity[3];       /* of a jet, in metres a second */
    double outflow_speed;     /* at which new gas leaves the ball on all sides */
    double intensity;         /* multiplies the last five; 1 */
    /* In the fluid's own time, as are its tracks. By default it never ends. */
    double start_seconds, duration_seconds;
} brume_emitter_desc;

#endif
