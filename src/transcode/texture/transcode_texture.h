/* A picture's file to the form of format/texture.h. The settings are those fields of
 * brume_texture_source, each zero by default: "kind" (a number), "alpha_is_coverage" and
 * "alpha_cutoff". */
#pragma once

#include "format/texture.h"
#include "store/transcoder.h"

/* The picture with the job's settings. The caller frees its texels. */
bool brume_texture_file_read(const brume_transcode_job *job, brume_texture_source *source,
                             brume_error *error);

bool brume_transcode_texture(const brume_transcode_job *job, brume_error *error);
const char *brume_texture_transcoder_version(void);
