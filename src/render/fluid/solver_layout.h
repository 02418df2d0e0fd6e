/* The fluid solver's own storage. For C and GLSL. */
#ifndef BRUME_SOLVER_LAYOUT_H
#define BRUME_SOLVER_LAYOUT_H

#include "format/fluid_layout.h"

/* Distances to walls end at so many voxels. */
#define BRUME_WALL_BAND 8.0f
/* The coarsest level of multigrid has no more cells, and one group solves it. */
#define BRUME_BOTTOM_CELLS 512u
/* Along each side of the occlusion grid. */
#define BRUME_FLUID_NODES 12u

/* The variants of the passes that carry something along the flow. */
#define BRUME_CARRY_FORWARD 0u
#define BRUME_CARRY_CORRECT 1u

/* The variants of a sweep of multigrid. */
#define BRUME_SWEEP_PLAIN 0u
#define BRUME_SWEEP_FROM_ZERO 1u
#define BRUME_SWEEP_WITH_COARSE 2u

/* Sums over all cells are in fixed point, so that their order makes no difference. */
BRUME_BUFFER(brume_total, int64_t, 8);

#endif
