/* Pictures as one number a pixel, by way of the decoders for colour. */
#include "image/decoders.h"

#include <math.h>

/* Lossy formats leave a grey picture slightly tinted. */
static const double MOST_TINT = 0.02;

void brume_grey_image_allocate(brume_grey_image *image, uint32_t width, uint32_t height,
                               uint32_t bits) {
    *image = (brume_grey_image){.width = width,
                                .height = height,
                                .bits = bits,
                                .values = brume_allocate((size_t)width * height, sizeof(float))};
}

void brume_grey_image_set(brume_grey_image *image, size_t pixel, double red, double green,
                          double blue) {
    image->values[pixel] = (float)((red + green + blue) / 3);
    image->has_color |= fabs(red - green) > MOST_TINT || fabs(blue - green) > MOST_TINT;
}

bool brume_grey_from_bytes(brume_bytes bytes, brume_grey_image *image, brume_error *error) {
    brume_image color;
    if (!brume_image_decode(bytes, &color, error))
        return false;
    brume_grey_image_allocate(image, color.width, color.height, 8);
    const uint8_t *rgba = color.rgba;
    for (size_t pixel = 0; pixel < (size_t)color.width * color.height; pixel++, rgba += 4)
        brume_grey_image_set(image, pixel, rgba[0] / 255.0, rgba[1] / 255.0, rgba[2] / 255.0);
    free(color.rgba);
    return true;
}

bool brume_grey_from_floats(brume_bytes bytes, brume_grey_image *image, brume_error *error) {
    brume_float_image color;
    if (!brume_float_image_decode(bytes, &color, error))
        return false;
    brume_grey_image_allocate(image, color.width, color.height, 0);
    const float *rgb = color.rgb;
    for (size_t pixel = 0; pixel < (size_t)color.width * color.height; pixel++, rgb += 3)
        brume_grey_image_set(image, pixel, rgb[0], rgb[1], rgb[2]);
    free(color.rgb);
    return true;
}
