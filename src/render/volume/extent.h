/* Where a volume lies in relative space, and lists of volumes for the march. */
#pragma once

#include "base/affine.h"
#include "base/memory.h"
#include "render/volume/volume_layout.h"

typedef struct brume_volume_extent {
    brume_dvec3 corners[8];
    brume_box bounds;
    double voxel_m;
    bool absorbs;
} brume_volume_extent;

typedef BRUME_ARRAY(brume_volume_entry) brume_volume_entries;

brume_volume_extent brume_extent_of(const brume_affine *relative_from_voxel, brume_box box_voxels);
/* The least and the greatest depth of its corners along a direction. */
brume_vec2 brume_extent_depths(const brume_volume_extent *extent, brume_dvec3 direction);

brume_volume_entry brume_extent_entry(const brume_volume_extent *extent, uint32_t volume,
                                      double nearest);
void brume_sort_entries(brume_volume_entry *entries, size_t count);
