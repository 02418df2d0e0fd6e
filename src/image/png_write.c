/* PNG libraries compress on one core, which is too slow for sequences. Here strips of rows are
 * deflated apart and end on whole bytes, so that they join into one zlib stream. */
#include "image/write.h"

#include "base/jobs.h"
#include "image/deflate.h"

#include <endian.h>
#include <string.h>
#include <zlib.h>

enum {
    STRIP_PIXELS = 1 << 15,
    FILTER_PAETH = 4,
    COLOR_TYPE_RGB = 2,
    COLOR_TYPE_RGBA = 6
};

typedef struct strip {
    brume_writer chunk;
    size_t filtered_bytes;
    uint32_t adler;
} strip;

typedef struct png_job {
    const brume_display_image *image;
    size_t pixel_bytes; /* 3, or 4 with alpha */
    uint32_t strip_rows;
    strip *strips;
} png_job;

static void write_chunk(brume_writer *file, const char type[4], const void *data, size_t size) {
    const uint32_t length = htobe32(size);
    brume_write_bytes(file, &length, sizeof length);
    brume_write_bytes(file, type, 4);
    brume_write_bytes(file, data, size);
    const uint32_t crc = htobe32(crc32_z(0, file->items + file->count - size - 4, size + 4));
    brume_write_bytes(file, &crc, sizeof crc);
}

/* Two pixels. */
typedef uint8_t pair_bytes __attribute__((vector_size(8)));
typedef int16_t pair_words __attribute__((vector_size(16)));

static inline pair_words load_pair(const uint8_t *rgba) {
    pair_bytes bytes;
    memcpy(&bytes, rgba, sizeof bytes);
    return __builtin_convertvector(bytes, pair_words);
}

static inline pair_words magnitude(pair_words value) {
    return (value ^ (value >> 15)) - (value >> 15);
}

static inline pair_words predict_paeth(pair_words left, pair_words up, pair_words corner) {
    const pair_words from_left = magnitude(up - corner);
    const pair_words from_up = magnitude(left - corner);
    const pair_words from_corner = magnitude(left + up - corner - corner);
    const pair_words not_left = (from_left > from_up) | (from_left > from_corner);
    const pair_words not_up = from_up > from_corner;
    return (~not_left & left) | (not_left & ((~not_up & up) | (not_up & corner)));
}

/* Both rows have a black pixel before them and one after. Writes up to 4 bytes past the row. */
static void filter_row(const uint8_t *row, const uint8_t *above, uint32_t width, size_t pixel_bytes,
                       uint8_t *output) {
    *output++ = FILTER_PAETH;
    for (uint32_t x = 0; x < width; x += 2, row += 8, above += 8, output += 2 * pixel_bytes) {
        const pair_words predicted =
            predict_paeth(load_pair(row), load_pair(above + 4), load_pair(above));
        const pair_bytes residual =
            __builtin_convertvector(load_pair(row + 4) - predicted, pair_bytes);
        memcpy(output, &residual, 4);
        memcpy(output + pixel_bytes, (const uint8_t *)&residual + 4, 4);
    }
}

static uint8_t *filter_rows(const png_job *job, uint32_t top, uint32_t count) {
    const brume_display_image *image = job->image;
    const size_t row_bytes = (size_t)image->width * 4;
    const size_t padded_bytes = row_bytes + 8;
    const size_t filtered_bytes = 1 + image->width * job->pixel_bytes;
    uint8_t *filtered = brume_reallocate(NULL, count * filtered_bytes + 4, 1);
    uint8_t *padded = brume_allocate(2, padded_bytes);
    for (uint32_t y = top ? top - 1 : 0; y < top + count; y++) {
        uint8_t *row = &padded[y % 2 * padded_bytes];
        memcpy(row + 4, &image->rgba[y * row_bytes], row_bytes);
        if (y >= top)
            filter_row(row, &padded[(y + 1) % 2 * padded_bytes], image->width, job->pixel_bytes,
                       &filtered[(y - top) * filtered_bytes]);
    }
    free(padded);
    return filtered;
}

static void compress_strip(void *user, size_t index) {
    const png_job *job = user;
    const uint32_t top = index * job->strip_rows;
    const uint32_t rows = BRUME_MIN(job->strip_rows, job->image->height - top);
    strip *result = &job->strips[index];
    result->filtered_bytes = rows * (1 + job->image->width * job->pixel_bytes);
    uint8_t *filtered = filter_rows(job, top, rows);
    result->adler = adler32_z(1, filtered, result->filtered_bytes);
    brume_writer deflated = {0};
    brume_deflate((brume_bytes){filtered, result->filtered_bytes}, top + rows == job->image->height,
                  &deflated);
    write_chunk(&result->chunk, "IDAT", deflated.items, deflated.count);
    free(deflated.items);
    free(filtered);
}

static void write_preamble(brume_writer *file, const png_job *job) {
    static const uint8_t perceptual_intent = 0;
    const uint32_t size[2] = {htobe32(job->image->width), htobe32(job->image->height)};
    uint8_t header[13] = {[8] = 8, [9] = job->pixel_bytes == 4 ? COLOR_TYPE_RGBA : COLOR_TYPE_RGB};
    memcpy(header, size, sizeof size);
    brume_write_bytes(file, "\x89PNG\r\n\x1A\n", 8);
    write_chunk(file, "IHDR", header, sizeof header);
    write_chunk(file, "sRGB", &perceptual_intent, 1);
    write_chunk(file, "IDAT", BRUME_ZLIB_HEADER.data, BRUME_ZLIB_HEADER.size);
}

bool brume_png_encode(const brume_display_image *image, bool with_alpha, brume_writer *file,
                      brume_error *error) {
    if (image->width == 0 || image->height == 0)
        return brume_fail(error, BRUME_ERROR_ARGUMENT, "the picture has no pixels");
    png_job job = {.image = image,
                   .pixel_bytes = with_alpha ? 4 : 3,
                   .strip_rows = brume_divide_up(STRIP_PIXELS, image->width)};
    const size_t strip_count = brume_divide_up(image->height, job.strip_rows);
    job.strips = brume_allocate(strip_count, sizeof *job.strips);
    brume_parallel_for(strip_count, compress_strip, &job);

    write_preamble(file, &job);
    uint32_t adler = 1;
    for (strip *part = job.strips; part < job.strips + strip_count; part++) {
        adler = adler32_combine(adler, part->adler, (z_off_t)part->filtered_bytes);
        brume_write_bytes(file, part->chunk.items, part->chunk.count);
        free(part->chunk.items);
    }
    free(job.strips);
    adler = htobe32(adler);
    write_chunk(file, "IDAT", &adler, sizeof adler);
    write_chunk(file, "IEND", NULL, 0);
    return true;
}
