/* What lets an instance or a group ride the waves. */
#pragma once

#include "world/water.h"

typedef struct brume_floater {
    brume_water *water;
    brume_box hull; /* in the space that floats */
    /* The latest answer, since every member of a group asks the same. */
    uint64_t water_revision;
    brume_sea_query query;
    brume_sea_point point;
} brume_floater;

/* Makes or frees `*floater`, which is null for what does not float. Its hull is then empty. */
void brume_floater_set(brume_world *world, brume_floater **floater, bool floats);

/* Lifts and tilts a transform about its origin, by the waves under the hull. */
brume_affine brume_floater_carry(brume_floater *floater, brume_affine world_from_hull,
                                 double seconds);
