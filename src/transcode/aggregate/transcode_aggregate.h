/* A group from brume_group_pack to the form of format/aggregate.h. The settings are "keeps_hidden"
 * and "triangles", as in brume_aggregate_settings. */
#pragma once

#include "store/transcoder.h"

bool brume_transcode_aggregate(const brume_transcode_job *job, brume_error *error);
const char *brume_aggregate_transcoder_version(void);
