/* One grid of a VDB file as the clean voxels of a channel. */
#pragma once

#include "format/voxel_grid.h"
#include "import/vdb/vdb_file.h"

typedef struct brume_vdb_conversion {
    brume_channel channel; /* a scalar channel takes the length of a vector */
    bool is_level_set;
    size_t max_leaves; /* of 512 voxels; a grid with more is averaged down until it fits */
} brume_vdb_conversion;

/* What had to be changed. A conversion adds to it. */
typedef struct brume_vdb_repairs {
    uint64_t negative_count, invalid_count, huge_count; /* of values that became 0 */
    uint32_t halving_count;
    bool was_level_set, was_frustum;
} brume_vdb_repairs;

/* The caller frees the voxels, even after a failure. */
bool brume_vdb_convert(const brume_vdb_grid *grid, const brume_vdb_conversion *conversion,
                       brume_voxel_channel *voxels, brume_vdb_repairs *repairs, brume_error *error);
