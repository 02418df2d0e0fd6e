#include "image/write.h"

#include "image/jpeg_errors.h"

typedef struct jpeg_job {
    struct jpeg_compress_struct encoder;
    brume_jpeg_errors errors;
    unsigned char *bytes;
    unsigned long size;
} jpeg_job;

static bool run_encoder(jpeg_job *job, const brume_display_image *image, int quality) {
    if (setjmp(job->errors.escape))
        return false;
    j_compress_ptr encoder = &job->encoder;
    jpeg_create_compress(encoder);
    jpeg_mem_dest(encoder, &job->bytes, &job->size);
    encoder->image_width = image->width;
    encoder->image_height = image->height;
    encoder->input_components = 4;
    encoder->in_color_space = JCS_EXT_RGBX;
    jpeg_set_defaults(encoder);
    jpeg_set_quality(encoder, quality, TRUE);
    /* Renders have sharp coloured edges, so chroma keeps its full resolution. */
    encoder->comp_info[0].h_samp_factor = 1;
    encoder->comp_info[0].v_samp_factor = 1;
    jpeg_start_compress(encoder, TRUE);
    while (encoder->next_scanline < image->height) {
        JSAMPROW row = (JSAMPROW)&image->rgba[(size_t)encoder->next_scanline * image->width * 4];
        jpeg_write_scanlines(encoder, &row, 1);
    }
    jpeg_finish_compress(encoder);
    return true;
}

bool brume_jpeg_encode(const brume_display_image *image, int quality, brume_writer *file,
                       brume_error *error) {
    jpeg_job job = {0};
    job.encoder.err = brume_jpeg_catch_errors(&job.errors);
    const bool encoded = run_encoder(&job, image, quality) ||
                         brume_fail(error, BRUME_ERROR_ARGUMENT, "%s", job.errors.message);
    if (encoded)
        brume_write_bytes(file, job.bytes, job.size);
    jpeg_destroy_compress(&job.encoder);
    free(job.bytes);
    return encoded;
}
