/* An equirectangular .hdr or .exr file to the form of format/sky.h. It has no settings. */
#pragma once

#include "store/transcoder.h"

bool brume_transcode_sky(const brume_transcode_job *job, brume_error *error);
const char *brume_sky_transcoder_version(void);
