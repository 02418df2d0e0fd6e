/* OpenEXR's C library writes the header and the table of chunks. The chunks are compressed here,
 * because its own way, through zlib, is too slow for sequences. */
#include "image/write.h"

#include "base/jobs.h"
#include "image/deflate.h"

#include <openexr.h>
#include <string.h>

enum {
    PART = 0,
    CHUNK_ROWS = 16 /* of ZIP compression */
};

typedef struct exr_job {
    exr_context_t context;
    const brume_exr_image *image;
    brume_exr_channel *channels; /* by name, as a file has them */
    brume_writer *chunks;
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

static int compare_names(const void *first, const void *second) {
    return strcmp(((const brume_exr_channel *)first)->name,
                  ((const brume_exr_channel *)second)->name);
}

/* A chunk holds each row as one channel after another. */
static void gather_rows(const exr_job *job, size_t top, size_t row_count, uint32_t *words) {
    const size_t width = job->image->width;
    for (size_t y = top; y < top + row_count; y++) {
        for (size_t index = 0; index < job->image->channel_count; index++, words += width) {
            const size_t stride_bytes = job->channels[index].stride_bytes;
            const uint8_t *row =
                (const uint8_t *)job->channels[index].values + y * width * stride_bytes;
            for (size_t x = 0; x < width; x++)
                memcpy(&words[x], row + x * stride_bytes, sizeof *words);
        }
    }
}

typedef uint16_t byte_pairs __attribute__((vector_size(16)));
typedef uint8_t single_bytes __attribute__((vector_size(8)));

/* The format's predictor: the even bytes and then the odd, each less the one before it. */
static void predict(const uint8_t *raw, size_t size, uint8_t *residuals) {
    uint8_t *even = residuals, *odd = residuals + size / 2;
    even[0] = raw[0];
    odd[0] = raw[1] - raw[size - 2] + 128;
    size_t pair = 1;
    for (; pair + sizeof(single_bytes) <= size / 2; pair += sizeof(single_bytes)) {
        byte_pairs now, before;
        memcpy(&now, &raw[2 * pair], sizeof now);
        memcpy(&before, &raw[2 * pair - 2], sizeof before);
        const single_bytes low = __builtin_convertvector(now - before + 128, single_bytes);
        const single_bytes high =
            __builtin_convertvector((now >> 8) - (before >> 8) + 128, single_bytes);
        memcpy(&even[pair], &low, sizeof low);
        memcpy(&odd[pair], &high, sizeof high);
    }
    for (; pair < size / 2; pair++) {
        even[pair] = raw[2 * pair] - raw[2 * pair - 2] + 128;
        odd[pair] = raw[2 * pair + 1] - raw[2 * pair - 1] + 128;
    }
}

static void compress_chunk(void *user, size_t index) {
    const exr_job *job = user;
    const size_t top = index * CHUNK_ROWS,
                 row_count = BRUME_MIN(job->image->height - top, CHUNK_ROWS);
    const size_t size =
        row_count * job->image->channel_count * job->image->width * sizeof(uint32_t);
    void *raw = brume_reallocate(NULL, size, 1);
    uint8_t *residuals = brume_reallocate(NULL, size, 1);
    gather_rows(job, top, row_count, raw);
    predict(raw, size, residuals);

    brume_writer *chunk = &job->chunks[index];
    *chunk = brume_deflate((brume_bytes){residuals, size});
    /* Readers take a chunk of the raw size to be raw, and refuse a larger one. */
    if (chunk->count >= size) {
        chunk->count = 0;
        brume_write_bytes(chunk, raw, size);
    }
    free(residuals);
    free(raw);
}

static exr_result_t write_pixels(exr_job *job) {
    const size_t count = brume_divide_up(job->image->height, CHUNK_ROWS);
    job->channels =
        brume_duplicate(job->image->channels, job->image->channel_count, sizeof *job->channels);
    qsort(job->channels, job->image->channel_count, sizeof *job->channels, compare_names);
    job->chunks = brume_allocate(count, sizeof *job->chunks);
    brume_parallel_for(count, compress_chunk, job);
    exr_result_t result = EXR_ERR_SUCCESS;
    for (size_t index = 0; index < count; index++) {
        const brume_writer *chunk = &job->chunks[index];
        if (!result)
            result = exr_write_scanline_chunk(job->context, PART, (int)index * CHUNK_ROWS,
                                              chunk->items, chunk->count);
        free(chunk->items);
    }
    free(job->chunks);
    free(job->channels);
    return result;
}

bool brume_exr_encode(const brume_exr_image *image, brume_writer *file, brume_error *error) {
    exr_job job = {.image = image};
    exr_context_initializer_t setup = EXR_DEFAULT_CONTEXT_INITIALIZER;
    setup.error_handler_fn = ignore_message;
    setup.write_fn = write_to_memory;
    setup.user_data = file;
    exr_result_t result = exr_start_write(&job.context, "memory", EXR_WRITE_FILE_DIRECTLY, &setup);
    if (!result)
        result = write_header(&job);
    if (!result)
        result = write_pixels(&job);
    const exr_result_t finished = exr_finish(&job.context);
    result = result ? result : finished;
    return !result || brume_fail(error, BRUME_ERROR_ARGUMENT, "OpenEXR: %s",
                                 exr_get_default_error_message(result));
}
