/* The baseline of the march: a channel as a NanoVDB tree of Fp4 leaves. */
#pragma once

#include "format/volume.h"
#include "gpu/gpu.h"

/* The most voxels along an axis: those of one upper node. */
#define BRUME_NANOVDB_MOST_VOXELS 4096u

/* Its values are those of the bricks, without the grid's scale. */
brume_storage *brume_nanovdb_upload(brume_gpu *gpu, const brume_brick_grid *grid);
