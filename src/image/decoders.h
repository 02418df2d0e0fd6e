/* One decoder for each format. When one fails, its caller frees whatever pixels it left. */
#pragma once

#include "image/image.h"

/* Refuses an empty picture, and one past the limits. */
bool brume_image_check_size(int64_t width, int64_t height, brume_error *error);

/* Both check the size, then allocate zeroed pixels. */
bool brume_image_allocate(brume_image *image, int64_t width, int64_t height, brume_error *error);
bool brume_float_image_allocate(brume_float_image *image, int64_t width, int64_t height,
                                brume_error *error);

bool brume_png_decode(brume_bytes bytes, brume_image *image, brume_error *error);
bool brume_jpeg_decode(brume_bytes bytes, brume_image *image, brume_error *error);
bool brume_webp_decode(brume_bytes bytes, brume_image *image, brume_error *error);
/* BMP, TGA and GIF. */
bool brume_stb_decode(brume_bytes bytes, brume_image *image, brume_error *error);

bool brume_hdr_decode(brume_bytes bytes, brume_float_image *image, brume_error *error);
bool brume_exr_decode(brume_bytes bytes, brume_float_image *image, brume_error *error);

/* The size has been checked. */
void brume_grey_image_allocate(brume_grey_image *image, uint32_t width, uint32_t height,
                               uint32_t bits);
void brume_grey_image_set(brume_grey_image *image, size_t pixel, double red, double green,
                          double blue);
/* After a failure, these leave nothing to free. */
bool brume_png_decode_grey(brume_bytes bytes, brume_grey_image *image, brume_error *error);
bool brume_grey_from_bytes(brume_bytes bytes, brume_grey_image *image, brume_error *error);
bool brume_grey_from_floats(brume_bytes bytes, brume_grey_image *image, brume_error *error);
