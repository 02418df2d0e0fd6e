#include "image/decoders.h"

#include <spng.h>

static bool check(int status, brume_error *error) {
    if (status == SPNG_IO_EOF)
        return brume_fail(error, BRUME_ERROR_CORRUPT, "the PNG is truncated");
    if (status != SPNG_OK)
        return brume_fail(error, BRUME_ERROR_CORRUPT, "the PNG is damaged: %s",
                          spng_strerror(status));
    return true;
}

bool brume_png_decode(brume_bytes bytes, brume_image *image, brume_error *error) {
    spng_ctx *context = spng_ctx_new(0);
    struct spng_ihdr header;
    const bool decoded =
        check(spng_set_png_buffer(context, bytes.data, bytes.size), error) &&
        check(spng_get_ihdr(context, &header), error) &&
        brume_image_allocate(image, header.width, header.height, error) &&
        check(spng_decode_image(context, image->rgba, (size_t)header.width * header.height * 4,
                                SPNG_FMT_RGBA8, SPNG_DECODE_TRNS),
              error);
    spng_ctx_free(context);
    return decoded;
}

static bool read_grey(spng_ctx *context, const struct spng_ihdr *header, brume_grey_image *image,
                      brume_error *error) {
    const size_t count = (size_t)header->width * header->height;
    uint16_t(*rgba)[4] = brume_allocate(count, sizeof *rgba);
    const bool decoded =
        check(spng_decode_image(context, rgba, count * sizeof *rgba, SPNG_FMT_RGBA16, 0), error);
    if (decoded)
        brume_grey_image_allocate(
            image, header->width, header->height,
            header->color_type == SPNG_COLOR_TYPE_INDEXED ? 8 : header->bit_depth);
    for (size_t pixel = 0; decoded && pixel < count; pixel++)
        brume_grey_image_set(image, pixel, rgba[pixel][0] / 65535.0, rgba[pixel][1] / 65535.0,
                             rgba[pixel][2] / 65535.0);
    free(rgba);
    return decoded;
}

bool brume_png_decode_grey(brume_bytes bytes, brume_grey_image *image, brume_error *error) {
    spng_ctx *context = spng_ctx_new(0);
    struct spng_ihdr header;
    const bool decoded = check(spng_set_png_buffer(context, bytes.data, bytes.size), error) &&
                         check(spng_get_ihdr(context, &header), error) &&
                         brume_image_check_size(header.width, header.height, error) &&
                         read_grey(context, &header, image, error);
    spng_ctx_free(context);
    return decoded;
}
