/* The voxels of volumes: a packed animation, or one frame built from memory. */
#pragma once

#include "format/bvol.h"
#include "world/resource.h"

typedef struct brume_loaded_frame {
    uint32_t index;
    bool is_used; /* since the last brume_grid_drop_unused */
    brume_volume_frame frame;
} brume_loaded_frame;

typedef struct brume_grid_resource {
    brume_resource resource; /* frame n has its serial plus n */
    brume_bvol bvol;         /* only the description if it was made from memory */
    brume_bytes mapping;     /* of a .bvol file */
    BRUME_ARRAY(brume_loaded_frame *) frames;
    bool warned_of_mip;
} brume_grid_resource;

/* The grid must be ready. Null if the frame is damaged. */
const brume_volume_frame *brume_grid_frame(const brume_world *world, brume_grid_resource *grid,
                                           uint32_t index, brume_error *error);
/* Frees the packed frames that nobody has asked for since the last call. */
void brume_grid_drop_unused(brume_grid_resource *grid);
