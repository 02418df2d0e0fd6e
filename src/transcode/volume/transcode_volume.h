/* A VDB file, or the files of a sequence, to a `.bvol`. Every setting is optional:
 *
 *   "grid"     the name of the grid that is the density
 *   "bits"     for a sample of the smoke: 2, 4 or 8; 0 is the channel's default
 *   "fps"      frames a second
 *   "numbers"  each path's frame number, rising; a gap holds the frame before it */
#pragma once

#include "store/transcoder.h"

bool brume_transcode_volume(const brume_transcode_job *job, brume_error *error);
const char *brume_volume_transcoder_version(void);
