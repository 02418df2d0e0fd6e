/* Aggregates in the snapshot. An assembly that shows a level is one placement, and every level of
 * its aggregate has a place among the meshes, so a change of level is no change of structure. */
#pragma once

#include "world/world.h"

/* Appends their placements, once those of the instances are listed. */
void brume_staging_list(brume_world *world);
/* Updates those that have moved or show another level. */
void brume_staging_update(brume_world *world);
