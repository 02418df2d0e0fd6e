/* Encoding pictures, with errors that name no file. PNG and EXR are compressed on all cores, and
 * their bytes do not depend on how many there are. */
#pragma once

#include "base/bytes.h"
#include "image/gamut.h"

/* Four bytes a pixel, tightly packed, top row first: sRGB, and straight alpha, which only a
 * PNG with alpha heeds. */
typedef struct brume_display_image {
    uint32_t width, height;
    const uint8_t *rgba;
} brume_display_image;

/* Appends the file's bytes. */
bool brume_png_encode(const brume_display_image *image, bool with_alpha, brume_writer *file,
                      brume_error *error);
/* The same, with a quality from 1 to 100. */
bool brume_jpeg_encode(const brume_display_image *image, int quality, brume_writer *file,
                       brume_error *error);

/* The pixels as a viewer shows them over black. The caller frees them. */
uint8_t *brume_display_flatten(const brume_display_image *image);

typedef enum brume_exr_type {
    BRUME_EXR_FLOAT,
    BRUME_EXR_UINT32,
} brume_exr_type;

typedef struct brume_exr_channel {
    const char *name; /* such as "R" or "normal.X" */
    brume_exr_type type;
    const void *values;  /* that of the top left pixel; rows follow with no gap */
    size_t stride_bytes; /* from one pixel to the next */
} brume_exr_channel;

typedef struct brume_exr_image {
    uint32_t width, height;
    const brume_exr_channel *channels; /* in any order */
    size_t channel_count;
    brume_gamut gamut; /* that its colours are already in, for the header */
} brume_exr_image;

/* Lossless. `file` must be empty. */
bool brume_exr_encode(const brume_exr_image *image, brume_writer *file, brume_error *error);
