/* A model's file to the form of format/model.h. It has no settings. */
#pragma once

#include "store/transcoder.h"

bool brume_transcode_model(const brume_transcode_job *job, brume_error *error);
const char *brume_model_transcoder_version(void);
