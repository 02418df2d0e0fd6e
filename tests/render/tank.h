/* A fluid that fills the stage's view, and its state as the device holds it. */
#pragma once

#include "stage.h"

enum {
    TANK_SIDE = 24, /* cells, from -1 to 1 */
    TANK_CELLS = TANK_SIDE * TANK_SIDE * TANK_SIDE,
    TANK_FACES = (TANK_SIDE + 1) * (TANK_SIDE + 1) * (TANK_SIDE + 1),
    ALL_SIDES = 63
};

#define TANK_VOXEL_M (2.0 / TANK_SIDE)
#define TANK_STEP_SECONDS (1.0 / 30)

typedef struct tank_cell {
    float smoke, heat, fuel, is_open;
} tank_cell;

typedef struct tank_state {
    tank_cell cells[TANK_CELLS];
    float speeds[3][TANK_FACES]; /* voxels a step, through the face before each cell */
} tank_state;

extern brume_volume tank_volume;

/* Only the forces that the descriptor gives act on it. */
brume_grid add_tank(brume_fluid_desc desc);
void retune_tank(brume_grid fluid, brume_fluid_desc desc);
/* What the descriptor leaves at zero is zero. */
brume_id add_emitter(brume_emitter_desc desc);
#define TANK(...) add_tank(*SIZED(fluid_desc, __VA_ARGS__))
#define EMITTER(...) add_emitter(*SIZED(emitter_desc, __VA_ARGS__))

/* Draws the frame of that step. The state lives until the next call. */
const tank_state *tank_at_step(int step);

brume_ivec3 tank_place(size_t cell);
brume_dvec3 tank_center(size_t cell);
size_t tank_face(brume_ivec3 place);

/* Of the cells whose x lies between the two. */
double smoke_between(const tank_state *state, double from_x, double to_x);
double smoke_in(const tank_state *state);
brume_dvec3 middle_of_smoke(const tank_state *state);
