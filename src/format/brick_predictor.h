/* Bricks as their differences from a prediction, which is how `.bvol` stores them.
 *
 * The 61 samples on a brick's three near faces repeat those of bricks before it, and are predicted
 * from them. The other 64 are predicted from the samples before them in the brick. */
#pragma once

#include "format/brick.h"

/* Each kind of residual is padded to 64 a brick, so it fills 8 * bits bytes. */
typedef struct brume_brick_residuals {
    uint8_t *border, *body;
} brume_brick_residuals;

/* Both work on one component of the brick in `cell`, and read the indices and bricks of the cells
 * before it. Restoring needs the brick's range word in place. */
void brume_brick_subtract_prediction(const brume_brick_grid *grid, brume_uvec3 cell,
                                     uint32_t component, brume_brick_residuals residuals);
void brume_brick_restore(const brume_brick_grid *grid, brume_uvec3 cell, uint32_t component,
                         brume_brick_residuals residuals);
