/* Decoding pictures. The bytes say which format they are in; errors do not name a file. */
#pragma once

#include "base/bytes.h"

/* A larger picture is refused from its header. */
enum {
    BRUME_IMAGE_MAX_SIDE = 32768,
    BRUME_IMAGE_MAX_PIXELS = 1 << 28
};

/* Top row first. The caller frees the pixels. */
typedef struct brume_image {
    uint32_t width, height;
    uint8_t *rgba;
} brume_image;

typedef struct brume_float_image {
    uint32_t width, height;
    float *rgb;
} brume_float_image;

/* The mean of red, green and blue as the file has them, with no transfer curve undone. */
typedef struct brume_grey_image {
    uint32_t width, height;
    float *values;  /* from 0 to 1, unless the file holds floats */
    uint32_t bits;  /* of a sample in the file; 0 for floats */
    bool has_color; /* which was lost */
} brume_grey_image;

/* PNG, JPEG, WebP, BMP, TGA or GIF. KTX2 and other known formats give BRUME_ERROR_UNSUPPORTED. */
bool brume_image_decode(brume_bytes bytes, brume_image *image, brume_error *error);

/* Radiance HDR or OpenEXR. */
bool brume_float_image_decode(brume_bytes bytes, brume_float_image *image, brume_error *error);

/* Any of the above, at its full precision. */
bool brume_grey_image_decode(brume_bytes bytes, brume_grey_image *image, brume_error *error);

/* The versions of the libraries that decode lossy formats, and so shape the pixels. */
const char *brume_image_decoder_versions(void);
const char *brume_float_image_decoder_versions(void);
