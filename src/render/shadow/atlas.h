/* Room for square maps in two squares, one above the other. All sides are powers of two. */
#pragma once

#include "base/shared_types.h"

#include <stdbool.h>

enum {
    BRUME_ATLAS_LEAST_SIDE = 32
};

/* Zeroed, it has no room. */
typedef struct brume_atlas {
    uint32_t side;
    bool *taken; /* for each smallest square, in Morton order, so that any map is one run */
} brume_atlas;

/* Empties it. A side of 0 frees it. */
void brume_atlas_reset(brume_atlas *atlas, uint32_t side);
bool brume_atlas_take(brume_atlas *atlas, uint32_t side, brume_uvec2 *corner);
void brume_atlas_give_back(brume_atlas *atlas, uint32_t side, brume_uvec2 corner);
