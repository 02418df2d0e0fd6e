/* The voxels of volumes: a packed animation, one frame built from memory, or a fluid. */
#pragma once

#include "world/frame_stream.h"
#include "world/resource.h"

#include <brume/fluid.h>

typedef struct brume_grid_resource {
    brume_resource resource;
    brume_bvol bvol; /* only the description, unless it is streamed */
    brume_bvol_peaks peaks;
    brume_loaded_frame *still;
    brume_fluid_desc *fluid; /* with its defaults; null for other grids */
    bool has_named_smoke;    /* its maker asked for one grid of the file */
    bool is_only_smoke;      /* a fluid with no fuel */
    bool warned_of_budget;
} brume_grid_resource;

static inline bool brume_grid_is_streamed(const brume_grid_resource *grid) {
    return !grid->still && !grid->fluid;
}

/* For a streamed grid that is ready. */
brume_frame_key brume_grid_frame_key(const brume_grid_resource *grid, uint32_t index, uint32_t mip,
                                     uint32_t channels);
