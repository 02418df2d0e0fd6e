/* A brick grid as the payload of a `GRID` chunk. */
#pragma once

#include "base/bytes.h"
#include "format/brick_builder.h"

/* Appends a grid that is not empty and whose bricks are numbered in the order of their cells. */
void brume_brick_grid_encode(const brume_bounded_grid *bounded, brume_writer *payload);

/* Checks everything that it reads. A failure leaves the grid zeroed. */
bool brume_brick_grid_decode(brume_bytes payload, brume_channel channel,
                             brume_bounded_grid *bounded, brume_error *error);
