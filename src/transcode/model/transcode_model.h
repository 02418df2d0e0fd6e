/* A model's file to the form of format/model.h. It has no settings. */
#pragma once

#include "import/model/import.h"

/* Describes the file of `import->job`, but encodes nothing yet. */
bool brume_model_file_read(brume_import *import, brume_error *error);
/* Appends what the transcoder would write. */
bool brume_model_file_encode(const brume_transcode_job *job, brume_writer *form,
                             brume_error *error);

bool brume_transcode_model(const brume_transcode_job *job, brume_error *error);
const char *brume_model_transcoder_version(void);
