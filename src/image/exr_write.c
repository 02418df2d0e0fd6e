/* OpenEXR through its C library, which spares the host the C++ one. */
#include "image/write.h"

#include "base/file.h"
#include "base/jobs.h"

#include <openexr.h>
#include <string.h>

enum {
    PART = 0,
    CHUNK_ROWS = 16, /* of ZIP compression */
    ZIP_LEVEL = 1    /* the low bits of floats are noise, which no effort shrinks */
};

typedef struct chunk {
    exr_result_t result;
    void *data;
    size_t size;
} chunk;

typedef struct exr_job {
    exr_context_t context;
    const brume_exr_image *image;
    chunk *chunks;
    brume_writer file;
} exr_job;

static int64_t write_to_memory(exr_const_context_t context, void *user, const void *data,
                               uint64_t size, uint64_t offset, exr_stream_error_func_ptr_t report) {
    (void)context, (void)report;
    brume_writer *file = user;
    file->count = BRUME_MAX(file->count, offset + size);
    brume_array_reserve(file, file->count);
    memcpy(file->items + offset, data, size);
    return (int64_t)size;
}

/* The library's own handler prints to standard error. */
static void ignore_message(exr_const_context_t context, exr_result_t code, const char *message) {
    (void)context, (void)code, (void)message;
}

static exr_result_t name_gamut(const exr_job *job) {
    const brume_chromaticities gamut = brume_gamut_chromaticities(job->image->gamut);
    const exr_attr_chromaticities_t attribute = {gamut.red[0],   gamut.red[1],  gamut.green[0],
                                                 gamut.green[1], gamut.blue[0], gamut.blue[1],
                                                 gamut.white[0], gamut.white[1]};
    return exr_attr_set_chromaticities(job->context, PART, "chromaticities", &attribute);
}

static exr_result_t write_header(const exr_job *job) {
    int part = PART;
    exr_result_t result = exr_add_part(job->context, NULL, EXR_STORAGE_SCANLINE, &part);
    if (!result)
        result = exr_initialize_required_attr_simple(job->context, PART, job->image->width,
                                                     job->image->height, EXR_COMPRESSION_ZIP);
    if (!result)
        result = exr_set_zip_compression_level(job->context, PART, ZIP_LEVEL);
    if (!result)
        result = name_gamut(job);
    for (size_t index = 0; index < job->image->channel_count && !result; index++) {
        const brume_exr_channel *channel = &job->image->channels[index];
        result =
            exr_add_channel(job->context, PART, channel->name,
                            channel->type == BRUME_EXR_FLOAT ? EXR_PIXEL_FLOAT : EXR_PIXEL_UINT,
                            EXR_PERCEPTUALLY_LOGARITHMIC, 1, 1);
    }
    return result ? result : exr_write_header(job->context);
}

/* The library has sorted the channels by name. */
static void point_at_rows(const exr_job *job, size_t top, exr_coding_channel_info_t *coded) {
    const brume_exr_channel *channel = job->image->channels;
    while (strcmp(channel->name, coded->channel_name) != 0)
        channel++;
    coded->user_data_type = coded->data_type;
    coded->user_bytes_per_element = sizeof(uint32_t);
    coded->user_pixel_stride = (int32_t)channel->stride_bytes;
    coded->user_line_stride = (int32_t)(channel->stride_bytes * job->image->width);
    coded->encode_from_ptr = (const uint8_t *)channel->values + top * coded->user_line_stride;
}

/* Chunks must be written in order, so the pipeline's last step only keeps its result. */
static exr_result_t keep_chunk(exr_encode_pipeline_t *pipeline) {
    chunk *kept = pipeline->encoding_user_data;
    /* Readers take a chunk of the raw size to be raw, but version 3.1 may compress to that size. */
    const bool is_raw = pipeline->compressed_bytes >= pipeline->packed_bytes;
    kept->size = is_raw ? pipeline->packed_bytes : pipeline->compressed_bytes;
    kept->data = brume_duplicate(is_raw ? pipeline->packed_buffer : pipeline->compressed_buffer,
                                 kept->size, 1);
    return EXR_ERR_SUCCESS;
}

static void compress_chunk(void *user, size_t index) {
    const exr_job *job = user;
    exr_chunk_info_t info;
    exr_encode_pipeline_t pipeline = EXR_ENCODE_PIPELINE_INITIALIZER;
    exr_result_t result =
        exr_write_scanline_chunk_info(job->context, PART, (int)index * CHUNK_ROWS, &info);
    if (!result)
        result = exr_encoding_initialize(job->context, PART, &info, &pipeline);
    for (int channel = 0; channel < pipeline.channel_count && !result; channel++)
        point_at_rows(job, index * CHUNK_ROWS, &pipeline.channels[channel]);
    if (!result)
        result = exr_encoding_choose_default_routines(job->context, PART, &pipeline);
    pipeline.yield_until_ready_fn = NULL;
    pipeline.write_fn = keep_chunk;
    pipeline.encoding_user_data = &job->chunks[index];
    job->chunks[index].result = result ? result : exr_encoding_run(job->context, PART, &pipeline);
    exr_encoding_destroy(job->context, &pipeline);
}

static exr_result_t write_pixels(exr_job *job) {
    const size_t count = brume_divide_up(job->image->height, CHUNK_ROWS);
    job->chunks = brume_allocate(count, sizeof *job->chunks);
    brume_parallel_for(count, compress_chunk, job);
    exr_result_t result = EXR_ERR_SUCCESS;
    for (size_t index = 0; index < count; index++) {
        const chunk *part = &job->chunks[index];
        if (!result)
            result = part->result
                         ? part->result
                         : exr_write_scanline_chunk(job->context, PART, (int)index * CHUNK_ROWS,
                                                    part->data, part->size);
        free(part->data);
    }
    free(job->chunks);
    return result;
}

bool brume_exr_write(const char *path, const brume_exr_image *image, brume_error *error) {
    exr_job job = {.image = image};
    exr_context_initializer_t setup = EXR_DEFAULT_CONTEXT_INITIALIZER;
    setup.error_handler_fn = ignore_message;
    setup.write_fn = write_to_memory;
    setup.user_data = &job.file;
    exr_result_t result = exr_start_write(&job.context, "memory", EXR_WRITE_FILE_DIRECTLY, &setup);
    if (!result)
        result = write_header(&job);
    if (!result)
        result = write_pixels(&job);
    const exr_result_t finished = exr_finish(&job.context);
    result = result ? result : finished;
    const bool written = result ? brume_fail(error, BRUME_ERROR_ARGUMENT, "%s: OpenEXR: %s", path,
                                             exr_get_default_error_message(result))
                                : brume_file_write(path, brume_writer_bytes(&job.file), error);
    free(job.file.items);
    return written;
}
