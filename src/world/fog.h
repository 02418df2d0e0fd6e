/* Fog: uniform, thinning with height, or confined to a box. */
#pragma once

#include "world/world.h"

/* Lists the fogs that have any density now in the snapshot. */
void brume_fogs_stage(brume_world *world);
