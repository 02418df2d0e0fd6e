/* A picture's file to the form of format/texture.h. The settings are those fields of
 * brume_texture_source, each zero by default: "kind" (a number), "alpha_is_coverage" and
 * "alpha_cutoff". */
#pragma once

#include "store/transcoder.h"

bool brume_transcode_texture(const brume_transcode_job *job, brume_error *error);
const char *brume_texture_transcoder_version(void);
