/* Bricks need voxels of one size, which a grid shaped to a camera's view does not have. */
#pragma once

#include "format/voxel_grid.h"
#include "import/vdb/vdb_file.h"

/* Replaces voxels whose transform leads to the grid's index space by cubic ones in its own space.
 * They are not all 0. */
bool brume_vdb_resample_frustum(const brume_vdb_grid *grid, brume_voxel_channel *voxels,
                                brume_error *error);
