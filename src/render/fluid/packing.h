/* From a fluid's cells to the bricks that the renderer marches, and to floats for the host. */
#pragma once

#include "render/fluid/solver.h"

/* One channel. Zeroed, it has never been written. */
typedef struct brume_fluid_bricks {
    brume_uvec3 cell_counts;
    brume_storage *indices, *occupancy, *bricks;
    brume_storage *occlusion; /* only the density has it */
    brume_storage *summaries; /* for download */
    bool has_news;            /* those have been written since they were last read */
} brume_fluid_bricks;

void brume_solver_pack(const brume_stepper *solver, brume_channel channel,
                       brume_fluid_bricks *packed);
void brume_fluid_bricks_free(brume_fluid_bricks *packed);

/* As the floats of format/dense_frame.h. Velocities are multiplied by `speed_scale`. */
void brume_solver_export(const brume_stepper *solver, float speed_scale, brume_storage *download);
