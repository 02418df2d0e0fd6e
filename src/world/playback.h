/* Which frames of a volume show at a moment. Descriptors here have their defaults. */
#pragma once

#include "format/bvol.h"

#include <brume/types.h>

/* Frame `first`, and `second` with a share that may be 0. */
typedef struct brume_playhead {
    uint32_t first, second;
    double second_share;
} brume_playhead;

double brume_playback_fps(const brume_volume_desc *desc, const brume_bvol_description *description);
/* When it has played once; 0 if it is still. */
double brume_playback_end_seconds(const brume_volume_desc *desc,
                                  const brume_bvol_description *description);
bool brume_playback_blends(const brume_volume_desc *desc,
                           const brume_bvol_description *description);
brume_playhead brume_playback_at(const brume_volume_desc *desc,
                                 const brume_bvol_description *description, double seconds);
/* The frames between two, which may be fractions; in a loop, the short way round. */
double brume_playback_distance(const brume_volume_desc *desc,
                               const brume_bvol_description *description, double from, double to);
/* What brings velocities to the grid's units of length a second; 0 if there are none to use. */
double brume_playback_velocity_scale(const brume_volume_desc *desc,
                                     const brume_bvol_description *description);
