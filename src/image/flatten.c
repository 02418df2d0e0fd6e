/* For the formats that have no alpha. */
#include "image/write.h"

#include "base/memory.h"

uint8_t *brume_display_flatten(const brume_display_image *image) {
    const size_t pixel_count = (size_t)image->width * image->height;
    uint8_t *flat = brume_duplicate(image->rgba, pixel_count, 4);
    for (uint8_t *pixel = flat; pixel < flat + 4 * pixel_count; pixel += 4) {
        for (int channel = 0; channel < 3; channel++)
            pixel[channel] = (uint8_t)((pixel[channel] * pixel[3] + 127) / 255);
        pixel[3] = 255;
    }
    return flat;
}
