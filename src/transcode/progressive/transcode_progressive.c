#include "transcode/progressive/transcode_progressive.h"

#include "transcode/model/transcode_model.h"
#include "transcode/progressive/pieces.h"

#include <stdio.h>
#include <zstd.h>

enum {
    FORMAT_VERSION = 1
};

bool brume_transcode_progressive(const brume_transcode_job *job, brume_error *error) {
    brume_writer form = {0}, pieces = {0};
    brume_model_data model = {0};
    bool succeeded =
        brume_model_file_encode(job, &form, error) &&
        brume_model_decode(&(brume_reader){.bytes = brume_writer_bytes(&form)}, &model, error);
    if (succeeded) {
        brume_progressive_encode(&model, &pieces);
        succeeded = job->write(job->user, brume_writer_bytes(&pieces), error);
    }
    brume_model_free(&model);
    free(pieces.items);
    free(form.items);
    return succeeded;
}

const char *brume_progressive_transcoder_version(void) {
    static char version[320];
    snprintf(version, sizeof version, "%d, zstd %s, model %s", FORMAT_VERSION, ZSTD_versionString(),
             brume_model_transcoder_version());
    return version;
}
