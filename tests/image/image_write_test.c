/* What is written, as other decoders read it. */
#include "image/pictures.h"

#include "image/image.h"
#include "support/picture_files.h"

#include <string.h>

static void png_is_lossless_at_any_size(void **state) {
    (void)state;
    static const uint32_t sizes[][2] = {{1, 1}, {2, 3}, {321, 211}, {16384, 3}, {1, 2000}};
    const test_path path = scratch_path("noise.png");
    uint64_t random = 1;
    for (size_t index = 0; index < BRUME_COUNT(sizes); index++) {
        const size_t count = (size_t)sizes[index][0] * sizes[index][1];
        uint8_t *rgba = make_ramps(sizes[index][0], sizes[index][1]);
        for (size_t value = count; value < 4 * count; value++)
            rgba[value] = 256 * random_unit(&random);
        const brume_display_image image = {sizes[index][0], sizes[index][1], rgba};
        write_png(path.text, &image, false);
        const brume_writer decoded = decode_with_ffmpeg(path.text, "rgba");
        assert_int_equal(decoded.count, 4 * count);
        assert_int_equal(largest_difference(decoded.items, rgba, count, 3), 0);
        assert_int_equal(decoded.items[3], 255);
        write_png(path.text, &image, true);
        const brume_writer with_alpha = decode_with_ffmpeg(path.text, "rgba");
        assert_int_equal(largest_difference(with_alpha.items, rgba, count, 4), 0);
        free(with_alpha.items);
        free(decoded.items);
        free(rgba);
    }
}

static void jpeg_is_close(void **state) {
    (void)state;
    const test_path path = scratch_path("ramps.jpg");
    uint8_t *rgba = make_ramps(301, 203);
    brume_error error;
    brume_writer file = {0};
    assert_succeeds(brume_jpeg_encode(&(brume_display_image){301, 203, rgba}, 95, &file, &error),
                    error);
    write_encoded(path.text, file);
    const brume_writer decoded = decode_with_ffmpeg(path.text, "rgba");
    assert_int_equal(decoded.count, 4 * 301 * 203);
    assert_in_range(largest_difference(decoded.items, rgba, decoded.count / 4, 3), 0, 4);
    free(decoded.items);
    free(rgba);
}

enum {
    EXR_WIDTH = 19,
    EXR_HEIGHT = 300,
    EXR_PIXELS = EXR_WIDTH * EXR_HEIGHT
};

typedef struct exr_pixel {
    float rgb[3], albedo[3];
} exr_pixel;

static void exr_keeps_every_bit_of_every_layer(void **state) {
    (void)state;
    static exr_pixel pixels[EXR_PIXELS];
    uint64_t random = 2;
    for (size_t pixel = 0; pixel < EXR_PIXELS; pixel++) {
        for (int channel = 0; channel < 3; channel++) {
            pixels[pixel].rgb[channel] = 1e9 * random_unit(&random) - 1e8;
            pixels[pixel].albedo[channel] = (pixel + channel) / 8192.0;
        }
    }
    const brume_exr_channel channels[] = {
        {"albedo.R", BRUME_EXR_FLOAT, &pixels->albedo[0], sizeof *pixels},
        {"R", BRUME_EXR_FLOAT, &pixels->rgb[0], sizeof *pixels},
        {"G", BRUME_EXR_FLOAT, &pixels->rgb[1], sizeof *pixels},
        {"B", BRUME_EXR_FLOAT, &pixels->rgb[2], sizeof *pixels},
        {"albedo.G", BRUME_EXR_FLOAT, &pixels->albedo[1], sizeof *pixels},
        {"albedo.B", BRUME_EXR_FLOAT, &pixels->albedo[2], sizeof *pixels},
    };
    const test_path path = scratch_path("layers.exr");
    const test_path raw = scratch_path("albedo.raw");
    brume_error error;
    write_exr(path.text, &(brume_exr_image){EXR_WIDTH, EXR_HEIGHT, channels, BRUME_COUNT(channels),
                                            BRUME_GAMUT_REC709});
    const brume_writer file = read_whole(path.text);
    brume_float_image image;
    assert_succeeds(brume_float_image_decode(brume_writer_bytes(&file), &image, &error), error);
    FFMPEG("-layer", "albedo", "-i", path.text, "-f", "rawvideo", raw.text);
    const brume_writer albedo = read_whole(raw.text);
    assert_int_equal(albedo.count, sizeof(float[3][EXR_PIXELS]));
    const float *green_blue_red = (const float *)albedo.items;
    for (size_t pixel = 0; pixel < EXR_PIXELS; pixel++) {
        assert_memory_equal(&image.rgb[3 * pixel], pixels[pixel].rgb, sizeof pixels->rgb);
        for (size_t plane = 0; plane < 3; plane++)
            assert_near(green_blue_red[plane * EXR_PIXELS + pixel],
                        pixels[pixel].albedo[(plane + 1) % 3], 0);
    }
    free(albedo.items);
    free(image.rgb);
    free(file.items);
}

/* Data that does not compress is stored as it is, so the file ends with it. */
static void exr_keeps_integers_that_no_float_holds(void **state) {
    (void)state;
    const uint32_t id = 0xFEDCBA97;
    const brume_exr_channel channel = {"id", BRUME_EXR_UINT32, &id, sizeof id};
    const test_path path = scratch_path("id.exr");
    write_exr(path.text, &(brume_exr_image){1, 1, &channel, 1, BRUME_GAMUT_REC709});
    const brume_writer file = read_whole(path.text);
    static const char unsigned_channel[] = "id\0\0\0\0";
    assert_non_null(memmem(file.items, file.count, unsigned_channel, sizeof unsigned_channel));
    assert_memory_equal(file.items + file.count - sizeof id, &id, sizeof id);
    free(file.items);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(png_is_lossless_at_any_size),
        cmocka_unit_test(jpeg_is_close),
        cmocka_unit_test(exr_keeps_every_bit_of_every_layer),
        cmocka_unit_test(exr_keeps_integers_that_no_float_holds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
