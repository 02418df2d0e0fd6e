/* A model's file to the pieces of format/progressive.h. It has no settings. */
#pragma once

#include "store/transcoder.h"

bool brume_transcode_progressive(const brume_transcode_job *job, brume_error *error);
const char *brume_progressive_transcoder_version(void);
