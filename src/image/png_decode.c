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
