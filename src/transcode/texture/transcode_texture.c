#include "transcode/texture/transcode_texture.h"

#include "base/file.h"
#include "base/json.h"
#include "image/image.h"

#include <stdio.h>

enum {
    FORMAT_VERSION = 1
};

static bool read_picture(const char *path, brume_image *image, brume_error *error) {
    brume_bytes file;
    if (!brume_file_map(path, &file, error))
        return false;
    const bool decoded = brume_image_decode(file, image, error);
    brume_file_unmap(file);
    return decoded;
}

bool brume_texture_file_read(const brume_transcode_job *job, brume_texture_source *source,
                             brume_error *error) {
    brume_image image;
    if (!read_picture(job->paths[0], &image, error))
        return false;
    *source = (brume_texture_source){
        .width = image.width,
        .height = image.height,
        .rgba = image.rgba,
        .kind = brume_json_integer(job->settings, "kind"),
        .alpha_is_coverage = json_is_true(json_object_get(job->settings, "alpha_is_coverage")),
        .alpha_cutoff = brume_json_number(job->settings, "alpha_cutoff"),
    };
    if (BRUME_MAX(image.width, image.height) > BRUME_TEXTURE_MAX_SIZE)
        brume_log_print(job->log, BRUME_LOG_NOTE, "the %ux%u picture is shrunk to %d texels a side",
                        image.width, image.height, BRUME_TEXTURE_MAX_SIZE);
    return true;
}

bool brume_transcode_texture(const brume_transcode_job *job, brume_error *error) {
    brume_texture_source source;
    if (!brume_texture_file_read(job, &source, error))
        return false;
    brume_writer form = {0};
    const bool succeeded = brume_texture_encode(&source, &form, error) &&
                           job->write(job->user, brume_writer_bytes(&form), error);
    free(form.items);
    free((uint8_t *)source.rgba);
    return succeeded;
}

const char *brume_texture_transcoder_version(void) {
    static char version[128];
    snprintf(version, sizeof version, "%d, %s", FORMAT_VERSION, brume_image_decoder_versions());
    return version;
}
