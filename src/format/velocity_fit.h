/* Finds the unit of a sequence's velocities, on which tools disagree, from how its smoke moves. */
#pragma once

#include "format/voxel_grid.h"

typedef struct brume_velocity_fit brume_velocity_fit;

/* Release it with free(). */
brume_velocity_fit *brume_velocity_fit_create(void);
/* Takes each frame in turn. `has_next` is false before a gap. */
void brume_velocity_fit_add(brume_velocity_fit *fit, const brume_voxel_channel *smoke,
                            const brume_voxel_channel *velocity, bool has_next);
/* The length that a velocity of 1 covers in a frame, or 0 if the frames do not tell. */
float brume_velocity_fit_result(const brume_velocity_fit *fit);
