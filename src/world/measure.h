/* The reach of a world's objects over their whole animation. */
#pragma once

#include "world/reach.h"
#include "world/world.h"

/* Of all instances and volumes that show. */
brume_reach brume_world_reach(const brume_world *world,
                              const brume_dvec3 directions[BRUME_REACH_DIRECTIONS]);
