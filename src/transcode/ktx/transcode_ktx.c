#include "transcode/ktx/transcode_ktx.h"

#include "base/json.h"
#include "transcode/ktx/file.h"
#include "transcode/model/transcode_model.h"
#include "transcode/texture/transcode_texture.h"

#include <stdio.h>
#include <zstd.h>

enum {
    FORMAT_VERSION = 1
};

brume_block_family brume_job_family(const brume_transcode_job *job) {
    static const char *const names[] = {"bc1", "bc5", "bc7", "etc2"};
    const char *name = brume_json_text(job->settings, "family");
    for (size_t family = 0; name && family < BRUME_COUNT(names); family++)
        if (strcmp(name, names[family]) == 0)
            return family;
    return BRUME_FAMILY_BC7;
}

double brume_job_rdo(const brume_transcode_job *job) {
    return brume_json_number(job->settings, "rdo");
}

bool brume_transcode_ktx(const brume_transcode_job *job, brume_error *error) {
    const brume_block_family family = brume_job_family(job);
    brume_texture_source source;
    if (!brume_texture_file_read(job, &source, error))
        return false;
    if (family == BRUME_FAMILY_BC5 && source.kind == BRUME_TEXTURE_COLOR)
        source.kind = BRUME_TEXTURE_DATA;
    brume_chain chain = brume_chain_make(&source, 0);
    free((uint8_t *)source.rgba);
    const brume_writer file = brume_ktx_encode(&chain, family, brume_job_rdo(job));
    const bool succeeded = job->write(job->user, brume_writer_bytes(&file), error);
    free(file.items);
    brume_chain_free(&chain);
    return succeeded;
}

const char *brume_ktx_transcoder_version(void) {
    static char version[320];
    snprintf(version, sizeof version, "%d, zstd %s, model %s", FORMAT_VERSION, ZSTD_versionString(),
             brume_model_transcoder_version());
    return version;
}
