/* Radiance's RGBE pictures. stb's reader is not used, since it takes a truncated file for a dark
 * one or never returns from it. */
#include "image/decoders.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum {
    LINE_CAPACITY = 64, /* the rest of a longer header line means nothing to us */
    RUN_FLAG = 128,
    EXPONENT_BIAS = 128 + 8
};

typedef struct cursor {
    const uint8_t *next, *end;
} cursor;

/* Null if fewer bytes are left. */
static const uint8_t *take(cursor *input, size_t count) {
    if ((size_t)(input->end - input->next) < count)
        return NULL;
    input->next += count;
    return input->next - count;
}

static bool take_line(cursor *input, char line[LINE_CAPACITY]) {
    const uint8_t *end = memchr(input->next, '\n', input->end - input->next);
    if (!end)
        return false;
    snprintf(line, LINE_CAPACITY, "%.*s", (int)BRUME_MIN(end - input->next, LINE_CAPACITY - 1),
             (const char *)input->next);
    line[strcspn(line, "\r")] = '\0';
    input->next = end + 1;
    return true;
}

typedef struct hdr_header {
    long long width, height;
    bool is_bottom_first, is_right_first;
} hdr_header;

static bool read_header(cursor *input, hdr_header *header, brume_error *error) {
    char line[LINE_CAPACITY];
    while (take_line(input, line) && line[0] != '\0')
        if (strstr(line, "FORMAT=32-bit_rle_xyze"))
            return brume_fail(error, BRUME_ERROR_UNSUPPORTED, "the HDR holds XYZ, not RGB");
    char y_sign[2];
    char x_sign[2];
    if (!take_line(input, line))
        return brume_fail(error, BRUME_ERROR_CORRUPT, "the HDR's header is truncated");
    if (sscanf(line, "%1[+-]Y %18lld %1[+-]X %18lld", y_sign, &header->height, x_sign,
               &header->width) != 4)
        return brume_fail(error, BRUME_ERROR_CORRUPT,
                          "the HDR's size is not of the form \"-Y height +X width\"");
    header->is_bottom_first = y_sign[0] == '+';
    header->is_right_first = x_sign[0] == '-';
    return true;
}

/* Whole pixels, among which (1, 1, 1, n) repeats the last one n times, or 256 n after another. */
static bool read_plain_row(cursor *input, size_t width, uint8_t *rgbe) {
    int shift = 0;
    for (size_t x = 0; x < width;) {
        const uint8_t *pixel = take(input, 4);
        if (!pixel)
            return false;
        const bool repeats = x > 0 && shift <= 8 && memcmp(pixel, "\1\1\1", 3) == 0;
        const size_t count = repeats ? (size_t)pixel[3] << shift : 1;
        if (count > width - x)
            return false;
        for (const size_t end = x + count; x < end; x++)
            memcpy(&rgbe[4 * x], repeats ? &rgbe[4 * (x - 1)] : pixel, 4);
        shift = repeats ? shift + 8 : 0;
    }
    return true;
}

/* `values` are four bytes apart. */
static bool read_runs(cursor *input, size_t width, uint8_t *values) {
    for (size_t x = 0; x < width;) {
        const uint8_t *code = take(input, 1);
        if (!code)
            return false;
        const bool is_run = *code > RUN_FLAG;
        const size_t count = is_run ? *code - RUN_FLAG : *code;
        const uint8_t *data = take(input, is_run ? 1 : count);
        if (!data || count > width - x)
            return false;
        for (size_t index = 0; index < count; index++, x++)
            values[4 * x] = data[is_run ? 0 : index];
    }
    return true;
}

static bool read_row(cursor *input, size_t width, uint8_t *rgbe) {
    cursor ahead = *input;
    const uint8_t *start = take(&ahead, 4);
    if (!start || width < 8 || start[0] != 2 || start[1] != 2 || start[2] >= 128)
        return read_plain_row(input, width, rgbe);
    *input = ahead;
    bool is_whole = (size_t)(start[2] << 8 | start[3]) == width;
    for (int channel = 0; channel < 4; channel++)
        is_whole = is_whole && read_runs(input, width, rgbe + channel);
    return is_whole;
}

bool brume_hdr_decode(brume_bytes bytes, brume_float_image *image, brume_error *error) {
    cursor input = {bytes.data, (const uint8_t *)bytes.data + bytes.size};
    hdr_header header;
    if (!read_header(&input, &header, error) ||
        !brume_float_image_allocate(image, header.width, header.height, error))
        return false;
    float scales[256] = {0};
    for (int exponent = 1; exponent < 256; exponent++)
        scales[exponent] = ldexpf(1, exponent - EXPONENT_BIAS);
    const size_t width = image->width;
    uint8_t *rgbe = brume_allocate(width, 4);
    uint32_t y = 0;
    for (; y < image->height && read_row(&input, width, rgbe); y++) {
        float *row = &image->rgb[(header.is_bottom_first ? image->height - 1 - y : y) * width * 3];
        for (size_t x = 0; x < width; x++) {
            const uint8_t *pixel = &rgbe[4 * (header.is_right_first ? width - 1 - x : x)];
            for (int channel = 0; channel < 3; channel++)
                row[3 * x + channel] = pixel[channel] * scales[pixel[3]];
        }
    }
    free(rgbe);
    if (y < image->height)
        return brume_fail(error, BRUME_ERROR_CORRUPT,
                          "the HDR is truncated or damaged in row %u of %u", y + 1, image->height);
    return true;
}
