/* A volume on its way into one snapshot. */
#pragma once

#include "base/memory.h"
#include "world/playback.h"
#include "world/volume.h"

typedef struct brume_showing {
    brume_volume_object *volume;
    const brume_bvol_description *description;
    brume_volume_desc desc; /* at this moment */
    brume_affine world_from_grid;
    brume_playhead head;
    brume_snapshot_volume smoke, fire; /* its media at full weight, but for their frames */
    double velocity_scale;
    uint32_t channels, mip;
    brume_frame_slot *slots[2]; /* the playhead's frames; null where there is none */
} brume_showing;

typedef BRUME_ARRAY(brume_showing) brume_showings;

/* For a volume that is shown. False if nothing of it can be seen. */
bool brume_showing_begin(const brume_world *world, brume_volume_object *volume,
                         brume_showing *showing);
/* The playhead's frames: one or two. */
uint32_t brume_showing_frame_count(const brume_showing *showing);
brume_frame_key brume_showing_key(const brume_showing *showing, uint32_t index);
/* The longest side of its coarsest voxels that show, at mip 0. */
double brume_showing_voxel_m(const brume_showing *showing);
