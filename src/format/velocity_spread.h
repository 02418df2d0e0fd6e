/* Exporters keep velocities only where there is smoke. Slow motion reads them where the smoke is
 * about to be, and without any there it would cut off every leading edge. */
#pragma once

#include "format/voxel_grid.h"

/* Gives each still voxel within four of a moving one, along every axis, that one's velocity. A grid
 * that has no room to grow within the limits stays as it is. */
void brume_velocity_spread(brume_voxel_channel *velocity);
