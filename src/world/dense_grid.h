/* Grids that a program gives as arrays. */
#pragma once

#include "format/bvol.h"

#include <brume/types.h>

/* One frame, and what a packed volume's description would say of it. */
bool brume_dense_grid_build(const brume_grid_desc *desc, brume_volume_frame *frame,
                            brume_bvol_description *description, brume_error *error);
/* Appends an animation as a .bvol. */
bool brume_dense_grid_pack(const brume_grid_desc *desc, brume_writer *bytes, brume_error *error);
