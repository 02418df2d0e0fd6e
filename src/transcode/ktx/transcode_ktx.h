/* Textures for other engines: the forms `ktx2-*` and `materials-*` of docs/formats.md. The settings
 * are "family", which is the end of the form's name, and "rdo". A picture also takes those of the
 * transcoder of textures. */
#pragma once

#include "store/transcoder.h"
#include "transcode/ktx/codec.h"

bool brume_transcode_ktx(const brume_transcode_job *job, brume_error *error);
bool brume_transcode_materials(const brume_transcode_job *job, brume_error *error);
const char *brume_ktx_transcoder_version(void);

brume_block_family brume_job_family(const brume_transcode_job *job);
double brume_job_rdo(const brume_transcode_job *job);
