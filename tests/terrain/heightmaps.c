#include "heightmaps.h"

#include "support/picture_files.h"
#include "support/transcoding.h"

#include <math.h>

static brume_writer list_samples(test_heightmap map, enum spng_color_type type, int bits) {
    const int channel_count = type == SPNG_COLOR_TYPE_TRUECOLOR_ALPHA ? 4 : 1;
    brume_writer samples = {0};
    for (int pixel = 0; pixel < map.width * map.height; pixel++) {
        const double value = map.value(pixel % map.width, pixel / map.width);
        const uint16_t word = lround(value * UINT16_MAX);
        /* The palette runs from white to black, so that its indices cannot pass for greys. */
        const uint8_t byte =
            lround((type == SPNG_COLOR_TYPE_INDEXED ? 1 - value : value) * UINT8_MAX);
        for (int channel = 0; channel < channel_count; channel++)
            brume_write_bytes(&samples, bits == 16 ? (const void *)&word : &byte, bits / 8);
    }
    return samples;
}

test_path save_png(const char *name, test_heightmap map, enum spng_color_type type, int bits) {
    spng_ctx *context = spng_ctx_new(SPNG_CTX_ENCODER);
    spng_set_option(context, SPNG_ENCODE_TO_BUFFER, 1);
    spng_set_ihdr(context, &(struct spng_ihdr){.width = map.width,
                                               .height = map.height,
                                               .bit_depth = bits,
                                               .color_type = type});
    struct spng_plte palette = {.n_entries = 256};
    for (int grey = 0; grey < 256; grey++)
        palette.entries[255 - grey] = (struct spng_plte_entry){grey, grey, grey, 0};
    if (type == SPNG_COLOR_TYPE_INDEXED)
        spng_set_plte(context, &palette);
    const brume_writer samples = list_samples(map, type, bits);
    int status = spng_encode_image(context, samples.items, samples.count, SPNG_FMT_PNG,
                                   SPNG_ENCODE_FINALIZE);
    assert_int_equal(status, SPNG_OK);
    size_t size;
    void *file = spng_get_png_buffer(context, &size, &status);
    const test_path path = save_bytes(name, (brume_bytes){file, size});
    free(file);
    free(samples.items);
    spng_ctx_free(context);
    return path;
}

test_path save_exr(const char *name, test_heightmap map) {
    float *values = brume_allocate(map.width * map.height, sizeof *values);
    for (int pixel = 0; pixel < map.width * map.height; pixel++)
        values[pixel] = map.value(pixel % map.width, pixel / map.width);
    const brume_exr_channel channel = {"Y", BRUME_EXR_FLOAT, values, sizeof *values};
    const brume_exr_image image = {
        .width = map.width, .height = map.height, .channels = &channel, .channel_count = 1};
    const test_path path = scratch_path(name);
    write_exr(path.text, &image);
    free(values);
    return path;
}
