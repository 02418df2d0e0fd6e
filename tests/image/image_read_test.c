/* Reading the files of another program, whole, cut short and damaged. */
#include "image/pictures.h"

#include "image/image.h"

#include <endian.h>
#include <math.h>
#include <stb_image_write.h>
#include <string.h>
#include <zlib.h>

enum {
    WIDTH = 38,
    HEIGHT = 22,
    PIXELS = WIDTH * HEIGHT
};
static const char size_text[] = "38x22";

typedef struct variant {
    const char *name, *pixel_format, *option, *value;
    int tolerance;
} variant;

static const variant variants[] = {
    {"plain.png", "rgba", "-pred", "mixed", 0},
    {"interlaced.png", "rgb24", "-flags", "+ildct", 0},
    {"deep.png", "rgba64be", "-pred", "none", 1},
    {"palette.png", "pal8", "-pred", "none", 0},
    {"grey.png", "ya8", "-pred", "up", 0},
    {"bits.png", "monob", "-pred", "none", 0},
    {"full.jpg", "yuvj444p", "-q", "2", 3},
    {"subsampled.jpg", "yuvj420p", "-q", "2", 8},
    {"lossless.webp", "bgra", "-lossless", "1", 0},
    {"lossy.webp", "yuv420p", "-quality", "95", 8},
    {"plain.bmp", "bgr24", "-frames", "1", 0},
    {"runs.tga", "bgra", "-rle", "1", 0},
    {"plain.gif", "pal8", "-frames", "1", 0},
};

static const variant float_variants[] = {
    {"float.exr", "gbrpf32le", "-compression", "zip16", 0},
    {"runs.exr", "gbrpf32le", "-compression", "rle", 0},
    {"half.exr", "gbrpf32le", "-format", "half", 1},
    {"runs.hdr", .tolerance = 8}, /* saved by stb */
};

static void save(const variant *file, const char *source_format, brume_bytes source) {
    const test_path raw = scratch_path("source.raw");
    write_whole(raw.text, source);
    FFMPEG("-f", "rawvideo", "-pix_fmt", source_format, "-s", size_text, "-i", raw.text, "-pix_fmt",
           file->pixel_format, file->option, file->value, scratch_path(file->name).text);
}

static float float_value(size_t pixel, int channel) {
    return ldexpf(3 + channel + pixel % 7 / 7.0f, (int)(pixel / WIDTH) - 10);
}

static int save_variants(void **state) {
    (void)state;
    uint8_t *ramps = make_ramps(WIDTH, HEIGHT);
    for (size_t index = 0; index < BRUME_COUNT(variants); index++)
        save(&variants[index], "rgba", (brume_bytes){ramps, (size_t)4 * PIXELS});
    free(ramps);
    float rgb[PIXELS][3];
    float green_blue_red[3][PIXELS];
    for (size_t pixel = 0; pixel < PIXELS; pixel++)
        for (int channel = 0; channel < 3; channel++)
            rgb[pixel][channel] = green_blue_red[(channel + 2) % 3][pixel] =
                float_value(pixel, channel);
    for (const variant *file = float_variants; file->pixel_format; file++)
        save(file, "gbrpf32le", BRUME_BYTES(green_blue_red));
    assert_true(stbi_write_hdr(scratch_path("runs.hdr").text, WIDTH, HEIGHT, 3, *rgb));
    return 0;
}

static void pictures_match_another_decoder(void **state) {
    (void)state;
    for (const variant *file = variants; file < variants + BRUME_COUNT(variants); file++) {
        const brume_writer bytes = read_whole(scratch_path(file->name).text);
        const brume_writer expected = decode_with_ffmpeg(scratch_path(file->name).text, "rgba");
        brume_image image;
        brume_error error;
        assert_succeeds(brume_image_decode(brume_writer_bytes(&bytes), &image, &error), error);
        assert_int_equal(image.width, WIDTH);
        assert_int_equal(image.height, HEIGHT);
        const int difference = largest_difference(image.rgba, expected.items, PIXELS, 4);
        if (difference > file->tolerance)
            fail_msg("%s is off by %d", file->name, difference);
        free(image.rgba);
        free(expected.items);
        free(bytes.items);
    }
}

/* The tolerance is in 512ths of the value. */
static void float_pictures_hold_their_values(void **state) {
    (void)state;
    for (size_t index = 0; index < BRUME_COUNT(float_variants); index++) {
        const variant *file = &float_variants[index];
        const brume_writer bytes = read_whole(scratch_path(file->name).text);
        brume_float_image image;
        brume_error error;
        assert_succeeds(brume_float_image_decode(brume_writer_bytes(&bytes), &image, &error),
                        error);
        assert_int_equal(image.width, WIDTH);
        assert_int_equal(image.height, HEIGHT);
        for (size_t value = 0; value < (size_t)3 * PIXELS; value++)
            assert_near(image.rgb[value] / float_value(value / 3, value % 3), 1,
                        file->tolerance / 512.0);
        free(image.rgb);
        free(bytes.items);
    }
}

/* Reads a copy of exactly that size, so that the sanitizer sees a step past its end. */
static brume_writer decode_any(const void *data, size_t size, bool as_floats, brume_error *error) {
    void *copy = brume_duplicate(data, size, 1);
    brume_image image = {0};
    brume_float_image floats = {0};
    if (as_floats)
        brume_float_image_decode((brume_bytes){copy, size}, &floats, error);
    else
        brume_image_decode((brume_bytes){copy, size}, &image, error);
    free(copy);
    return (brume_writer){.items = as_floats ? (uint8_t *)floats.rgb : image.rgba,
                          .count = (size_t)4 * image.width * image.height +
                                   (size_t)12 * floats.width * floats.height};
}

static void check_truncations(const variant *file, bool as_floats) {
    const brume_writer bytes = read_whole(scratch_path(file->name).text);
    brume_error error;
    const brume_writer whole = decode_any(bytes.items, bytes.count, as_floats, &error);
    for (size_t size = 0; size < bytes.count; size++) {
        error.code = BRUME_OK;
        const brume_writer part = decode_any(bytes.items, size, as_floats, &error);
        const bool is_right =
            part.items ? part.count == whole.count && !memcmp(part.items, whole.items, part.count)
                       : error.code == BRUME_ERROR_CORRUPT;
        if (!is_right)
            fail_msg("%s, cut to %zu of %zu bytes, gives code %d", file->name, size, bytes.count,
                     error.code);
        free(part.items);
    }
    free(whole.items);
    free(bytes.items);
}

static void a_truncation_is_refused_unless_no_pixel_is_lost(void **state) {
    (void)state;
    for (size_t index = 0; index < BRUME_COUNT(variants); index++)
        check_truncations(&variants[index], false);
    for (size_t index = 0; index < BRUME_COUNT(float_variants); index++)
        check_truncations(&float_variants[index], true);
}

static void check_refused(brume_bytes bytes, bool as_floats, brume_result code, const char *cause) {
    brume_error error = {0};
    assert_null(decode_any(bytes.data, bytes.size, as_floats, &error).items);
    assert_contains(error.message, cause);
    assert_int_equal(error.code, code);
}

static void a_tiny_file_that_declares_a_huge_picture_is_refused(void **state) {
    (void)state;
    const brume_writer png = read_whole(scratch_path("plain.png").text);
    const uint32_t sides[2] = {htobe32(65535), htobe32(65535)};
    memcpy(png.items + 16, sides, sizeof sides);
    const uint32_t checksum = htobe32(crc32(0, png.items + 12, 17));
    memcpy(png.items + 29, &checksum, sizeof checksum);
    check_refused(brume_writer_bytes(&png), false, BRUME_ERROR_LIMIT, "65535x65535");
    free(png.items);

    static const char hdr[] = "#?RADIANCE\n\n-Y 30000 +X 30000\n";
    check_refused(BRUME_BYTES(hdr), true, BRUME_ERROR_LIMIT, "30000x30000");

    const brume_writer exr = read_whole(scratch_path("float.exr").text);
    static const char attribute[] = "dataWindow\0box2i";
    uint8_t *found = memmem(exr.items, exr.count, attribute, sizeof attribute);
    const int32_t size_and_window[5] = {16, 0, 0, 65534, 65534};
    memcpy(found + sizeof attribute, size_and_window, sizeof size_and_window);
    check_refused(brume_writer_bytes(&exr), true, BRUME_ERROR_LIMIT, "65535x65535");
    free(exr.items);
}

static void other_formats_are_refused_by_name(void **state) {
    (void)state;
    check_refused(BRUME_BYTES("\xABKTX 20\xBB\r\n\x1A\n"), false, BRUME_ERROR_UNSUPPORTED, "KTX2");
    check_refused(BRUME_BYTES("\x89PNG\r\n\x1A\n"), true, BRUME_ERROR_UNSUPPORTED, "is PNG");
    check_refused(BRUME_BYTES("<html>Not found</html>"), false, BRUME_ERROR_CORRUPT, "not a PNG");
}

static void a_flat_hdr_may_start_at_the_bottom(void **state) {
    (void)state;
    static const char hdr[] = "#?RGBE\r\n# by hand\r\n\r\n+Y 2 +X 1\r\n"
                              "\x80\x40\x20\x81\x80\x80\x80\x83";
    brume_float_image image;
    brume_error error;
    assert_succeeds(brume_float_image_decode(BRUME_BYTES(hdr), &image, &error), error);
    const float expected[6] = {4, 4, 4, 1, 0.5f, 0.25f};
    assert_memory_equal(image.rgb, expected, sizeof expected);
    free(image.rgb);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pictures_match_another_decoder),
        cmocka_unit_test(float_pictures_hold_their_values),
        cmocka_unit_test(a_truncation_is_refused_unless_no_pixel_is_lost),
        cmocka_unit_test(a_tiny_file_that_declares_a_huge_picture_is_refused),
        cmocka_unit_test(other_formats_are_refused_by_name),
        cmocka_unit_test(a_flat_hdr_may_start_at_the_bottom),
    };
    return cmocka_run_group_tests(tests, save_variants, NULL);
}
