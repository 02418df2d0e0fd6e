#include "transcode/sky/transcode_sky.h"

#include "base/file.h"
#include "format/sky.h"
#include "image/image.h"

#include <stdio.h>

enum {
    FORMAT_VERSION = 2
};

static bool read_picture(const char *path, brume_float_image *image, brume_error *error) {
    brume_bytes file;
    if (!brume_file_map(path, &file, error))
        return false;
    const bool decoded = brume_float_image_decode(file, image, error);
    brume_file_unmap(file);
    return decoded;
}

static void report_changes(const brume_log *log, const brume_float_image *image,
                           size_t cleaned_count) {
    const double aspect = (double)image->width / image->height;
    if (aspect < 1.9 || aspect > 2.1)
        brume_log_print(log, BRUME_LOG_WARNING,
                        "the picture is %ux%u, but a panorama is twice as wide as it is tall; it "
                        "is stretched over the whole sky",
                        image->width, image->height);
    if (image->width > BRUME_SKY_MAX_WIDTH)
        brume_log_print(log, BRUME_LOG_NOTE, "the sky is shrunk from %u to %d pixels across",
                        image->width, BRUME_SKY_MAX_WIDTH);
    if (cleaned_count > 0)
        brume_log_print(log, BRUME_LOG_WARNING, "replaced values that are NaN or infinite: %zu",
                        cleaned_count);
}

bool brume_transcode_sky(const brume_transcode_job *job, brume_error *error) {
    brume_float_image image;
    if (!read_picture(job->paths[0], &image, error))
        return false;
    brume_writer form = {0};
    size_t cleaned_count = 0;
    const bool succeeded =
        brume_sky_encode(image.rgb, image.width, image.height, &form, &cleaned_count, error) &&
        job->write(job->user, brume_writer_bytes(&form), error);
    if (succeeded)
        report_changes(job->log, &image, cleaned_count);
    free(form.items);
    free(image.rgb);
    return succeeded;
}

const char *brume_sky_transcoder_version(void) {
    static char version[128];
    snprintf(version, sizeof version, "%d, %s", FORMAT_VERSION,
             brume_float_image_decoder_versions());
    return version;
}
