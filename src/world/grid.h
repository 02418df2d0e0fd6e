/* The voxels of volumes: a packed animation, or one frame built from memory. */
#pragma once

#include "world/frame_stream.h"
#include "world/resource.h"

#include <sys/stat.h>

typedef struct brume_grid_resource {
    brume_resource resource;
    brume_bvol bvol; /* only the description if there is a `still` */
    brume_bvol_peaks peaks;
    brume_loaded_frame *still;
    brume_bytes mapping; /* these two: of a .bvol file */
    struct stat file;
    bool has_named_smoke; /* its maker asked for one grid of the file */
    bool warned_of_budget;
} brume_grid_resource;

/* For a grid that is ready and has no `still`. */
brume_frame_key brume_grid_frame_key(const brume_grid_resource *grid, uint32_t index, uint32_t mip,
                                     uint32_t channels);
