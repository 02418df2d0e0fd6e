/* The quick way through a large surface. Taking edges strictly by cost jumps all over memory, so a
 * sweep takes, in the order they are stored, all that are among the cheapest. */
#pragma once

#include "transcode/aggregate/simplify/state.h"

/* Leaves the last steps to the queue, so that no part of the surface is a sweep ahead. */
void brume_sweep_towards(brume_simplifier *simplifier, uint32_t face_count);
