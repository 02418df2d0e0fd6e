/* The snapshot's placements and poses. */
#pragma once

#include "world/world.h"

bool brume_placements_check_limit(const brume_world *world, brume_error *error);
/* Lists those of all instances that show. One that was listed before keeps its past. */
void brume_placements_list(brume_world *world);
/* Updates those of the instances that were moved, and with `time_changed` of the animated ones. */
void brume_placements_move(brume_world *world, bool time_changed);
