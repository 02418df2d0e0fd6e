#include "image/decoders.h"

#include <inttypes.h>
#include <string.h>

typedef struct image_format {
    const char *name;
    size_t signature_offset;
    const char *signature;
    bool (*decode)(brume_bytes bytes, brume_image *image, brume_error *error);
    bool (*decode_floats)(brume_bytes bytes, brume_float_image *image, brume_error *error);
} image_format;

/* Those with no decoder are here to be refused by name. */
static const image_format formats[] = {
    {"PNG", 0, "\x89PNG", brume_png_decode, NULL},
    {"JPEG", 0, "\xFF\xD8\xFF", brume_jpeg_decode, NULL},
    {"WebP", 8, "WEBP", brume_webp_decode, NULL},
    {"BMP", 0, "BM", brume_stb_decode, NULL},
    {"GIF", 0, "GIF8", brume_stb_decode, NULL},
    {"Radiance HDR", 0, "#?", NULL, brume_hdr_decode},
    {"OpenEXR", 0, "\x76\x2F\x31\x01", NULL, brume_exr_decode},
    {"KTX2", 0, "\xABKTX 20", NULL, NULL},
    {"KTX", 0, "\xABKTX 11", NULL, NULL},
    {"DDS", 0, "DDS ", NULL, NULL},
    {"TIFF", 0, "II*", NULL, NULL},
    {"TIFF", 0, "MM", NULL, NULL},
    {"Photoshop", 0, "8BPS", NULL, NULL},
    {"AVIF", 4, "ftypavi", NULL, NULL},
};

static const image_format *find_format(brume_bytes bytes) {
    for (const image_format *format = formats; format < formats + BRUME_COUNT(formats); format++) {
        const size_t length = strlen(format->signature);
        if (bytes.size >= format->signature_offset + length &&
            memcmp((const char *)bytes.data + format->signature_offset, format->signature,
                   length) == 0)
            return format;
    }
    return NULL;
}

bool brume_image_check_size(int64_t width, int64_t height, brume_error *error) {
    if (width < 1 || height < 1)
        return brume_fail(error, BRUME_ERROR_CORRUPT, "the picture has no pixels");
    if (width > BRUME_IMAGE_MAX_SIDE || height > BRUME_IMAGE_MAX_SIDE ||
        width * height > BRUME_IMAGE_MAX_PIXELS)
        return brume_fail(error, BRUME_ERROR_LIMIT,
                          "the picture is %" PRId64 "x%" PRId64
                          "; the limit is %d pixels a side and %d in all",
                          width, height, BRUME_IMAGE_MAX_SIDE, BRUME_IMAGE_MAX_PIXELS);
    return true;
}

bool brume_image_allocate(brume_image *image, int64_t width, int64_t height, brume_error *error) {
    if (!brume_image_check_size(width, height, error))
        return false;
    *image = (brume_image){width, height, brume_allocate(width * height, 4)};
    return true;
}

bool brume_float_image_allocate(brume_float_image *image, int64_t width, int64_t height,
                                brume_error *error) {
    if (!brume_image_check_size(width, height, error))
        return false;
    *image = (brume_float_image){width, height, brume_allocate(width * height, 3 * sizeof(float))};
    return true;
}

bool brume_image_decode(brume_bytes bytes, brume_image *image, brume_error *error) {
    *image = (brume_image){0};
    const image_format *format = find_format(bytes);
    if (format && !format->decode)
        return brume_fail(error, BRUME_ERROR_UNSUPPORTED,
                          "%s is not read as a texture; use PNG, JPEG or WebP", format->name);
    /* TGA has no signature. */
    if ((format ? format->decode : brume_stb_decode)(bytes, image, error))
        return true;
    free(image->rgba);
    *image = (brume_image){0};
    return false;
}

bool brume_float_image_decode(brume_bytes bytes, brume_float_image *image, brume_error *error) {
    *image = (brume_float_image){0};
    const image_format *format = find_format(bytes);
    if (!format)
        return brume_fail(error, BRUME_ERROR_CORRUPT, "not a Radiance HDR or OpenEXR picture");
    if (!format->decode_floats)
        return brume_fail(error, BRUME_ERROR_UNSUPPORTED,
                          "the picture is %s, not Radiance HDR or OpenEXR", format->name);
    if (format->decode_floats(bytes, image, error))
        return true;
    free(image->rgb);
    *image = (brume_float_image){0};
    return false;
}

bool brume_grey_image_decode(brume_bytes bytes, brume_grey_image *image, brume_error *error) {
    *image = (brume_grey_image){0};
    const image_format *format = find_format(bytes);
    if (format && format->decode == brume_png_decode)
        return brume_png_decode_grey(bytes, image, error);
    if (!format || format->decode)
        return brume_grey_from_bytes(bytes, image, error);
    if (format->decode_floats)
        return brume_grey_from_floats(bytes, image, error);
    return brume_fail(error, BRUME_ERROR_UNSUPPORTED, "%s is not read; use a 16-bit PNG or an EXR",
                      format->name);
}
