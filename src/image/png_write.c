/* PNG libraries compress through zlib, which is too slow for sequences. */
#include "image/write.h"

#include "image/deflate.h"

#include <endian.h>
#include <libdeflate.h>
#include <string.h>

enum {
    FILTER_PAETH = 4,
    COLOR_TYPE_RGB = 2,
    COLOR_TYPE_RGBA = 6
};

static void write_chunk(brume_writer *file, const char type[4], const void *data, size_t size) {
    const uint32_t length = htobe32(size);
    brume_write_bytes(file, &length, sizeof length);
    brume_write_bytes(file, type, 4);
    brume_write_bytes(file, data, size);
    const uint32_t crc =
        htobe32(libdeflate_crc32(0, file->items + file->count - size - 4, size + 4));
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

static brume_writer filter_rows(const brume_display_image *image, size_t pixel_bytes) {
    const size_t row_bytes = (size_t)image->width * 4;
    const size_t padded_bytes = row_bytes + 8;
    const size_t filtered_bytes = 1 + image->width * pixel_bytes;
    brume_writer filtered = {.count = image->height * filtered_bytes};
    brume_array_reserve(&filtered, filtered.count + 4);
    uint8_t *padded = brume_allocate(2, padded_bytes);
    for (uint32_t y = 0; y < image->height; y++) {
        uint8_t *row = &padded[y % 2 * padded_bytes];
        memcpy(row + 4, &image->rgba[y * row_bytes], row_bytes);
        filter_row(row, &padded[(y + 1) % 2 * padded_bytes], image->width, pixel_bytes,
                   &filtered.items[y * filtered_bytes]);
    }
    free(padded);
    return filtered;
}

static void write_preamble(brume_writer *file, const brume_display_image *image, bool with_alpha) {
    static const uint8_t perceptual_intent = 0;
    const uint32_t size[2] = {htobe32(image->width), htobe32(image->height)};
    uint8_t header[13] = {[8] = 8, [9] = with_alpha ? COLOR_TYPE_RGBA : COLOR_TYPE_RGB};
    memcpy(header, size, sizeof size);
    brume_write_bytes(file, "\x89PNG\r\n\x1A\n", 8);
    write_chunk(file, "IHDR", header, sizeof header);
    write_chunk(file, "sRGB", &perceptual_intent, 1);
}

bool brume_png_encode(const brume_display_image *image, bool with_alpha, brume_writer *file,
                      brume_error *error) {
    if (image->width == 0 || image->height == 0)
        return brume_fail(error, BRUME_ERROR_ARGUMENT, "the picture has no pixels");
    const brume_writer filtered = filter_rows(image, with_alpha ? 4 : 3);
    const brume_writer deflated = brume_deflate(brume_writer_bytes(&filtered));
    free(filtered.items);
    write_preamble(file, image, with_alpha);
    write_chunk(file, "IDAT", deflated.items, deflated.count);
    write_chunk(file, "IEND", NULL, 0);
    free(deflated.items);
    return true;
}
