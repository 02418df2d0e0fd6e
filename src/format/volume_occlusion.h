/* The occlusion grid of volume.h. */
#pragma once

#include "format/voxel_grid.h"

#define BRUME_MAX_OCCLUSION_NODES_ALONG_AXIS 64u

size_t brume_occlusion_node_count(const brume_occlusion_grid *occlusion);

/* Traces the smoke from nodes that span `bounds`. Empty bounds give a zeroed grid. */
brume_occlusion_grid brume_occlusion_bake(const brume_voxel_channel *smoke, brume_box bounds);

/* The same field at nodes that span `to` in place of `from`. Neither is empty. */
brume_occlusion_grid brume_occlusion_resample(const brume_occlusion_grid *occlusion, brume_box from,
                                              brume_box to);
