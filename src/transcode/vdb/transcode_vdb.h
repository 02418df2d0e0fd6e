/* A frame in the form of format/dense_frame.h to an OpenVDB file. The result is that file and no
 * row of pieces, so the store keeps nothing of it. */
#pragma once

#include "store/transcoder.h"

bool brume_transcode_vdb(const brume_transcode_job *job, brume_error *error);
const char *brume_vdb_transcoder_version(void);
