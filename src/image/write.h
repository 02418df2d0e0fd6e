/* Writing pictures. A file appears whole or not at all, and errors name it. PNG and EXR are
 * compressed on all cores, and their bytes do not depend on how many there are. */
#pragma once

#include "base/bytes.h"

/* Four bytes a pixel, tightly packed, top row first: sRGB, and a byte that is ignored. */
typedef struct brume_display_image {
    uint32_t width, height;
    const uint8_t *rgba;
} brume_display_image;

bool brume_png_write(const char *path, const brume_display_image *image, brume_error *error);
bool brume_jpeg_write(const char *path, const brume_display_image *image, brume_error *error);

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

/* Lossless. The channels may come in any order. */
bool brume_exr_write(const char *path, uint32_t width, uint32_t height,
                     const brume_exr_channel *channels, size_t channel_count, brume_error *error);
