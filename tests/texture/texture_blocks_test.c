/* BC7 and BC5 as the Vulkan driver decodes them. */
#include "texture/device_decoder.h"

#include "format/texture.h"

#include <math.h>
#include <string.h>

enum {
    SIDE = 128,
    BLOCKS_ACROSS = SIDE / 4
};

typedef uint8_t picture[SIDE][SIDE][4];

/* BC7 is specified to the bit. BC5 leaves the precision of its interpolation to the device. */
static void check_own_decoder(const brume_texture_data *texture, picture decoded) {
    const int tolerance = texture->kind == BRUME_TEXTURE_NORMAL ? 2 : 0;
    for (size_t block = 0; block < (size_t)BLOCKS_ACROSS * BLOCKS_ACROSS; block++) {
        uint8_t rgba[64];
        brume_texture_expand_block(
            texture->kind, (const uint8_t *)texture->levels[0].data + block * BRUME_BLOCK_BYTES,
            rgba);
        const size_t left = block % BLOCKS_ACROSS * 4;
        const size_t top = block / BLOCKS_ACROSS * 4;
        for (size_t row = 0; row < 4; row++)
            for (size_t value = 0; value < 16; value++)
                assert_in_range(
                    abs(rgba[16 * row + value] - decoded[top + row][left + value / 4][value % 4]),
                    0, tolerance);
    }
}

static void check_quality(brume_gpu *gpu, picture source, brume_texture_kind kind,
                          double least_decibels) {
    if (!brume_gpu_has_block_compression(gpu))
        skip();
    brume_writer form = {0};
    brume_texture_data texture;
    brume_error error;
    assert_true(brume_texture_encode(&(brume_texture_source){SIDE, SIDE, **source, .kind = kind},
                                     &form, &error));
    assert_true(brume_texture_decode(&(brume_reader){.bytes = brume_writer_bytes(&form)}, &texture,
                                     &error));
    static picture decoded;
    decode_on_device(gpu, kind == BRUME_TEXTURE_NORMAL ? BRUME_FORMAT_BC5 : BRUME_FORMAT_BC7_UNORM,
                     texture.levels[0], &(brume_image){SIDE, SIDE, **decoded});
    check_own_decoder(&texture, decoded);
    free(form.items);

    const int channel_count = kind == BRUME_TEXTURE_NORMAL ? 2 : 4;
    double squares = 0;
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++)
            for (int channel = 0; channel < channel_count; channel++)
                squares += pow(decoded[y][x][channel] - source[y][x][channel], 2);
    const double decibels = 10 * log10(255.0 * 255 * SIDE * SIDE * channel_count / squares);
    print_message("PSNR %.1f dB\n", decibels);
    assert_true(decibels >= least_decibels);
}

/* Slow waves of colour, grain in the brightness, and the hard edges of discs. */
static void paint_surface(picture source) {
    uint64_t random = 1;
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            const double grain = 24 * random_unit(&random);
            const bool in_disc = hypot(x % 37 - 18, y % 29 - 14) < 11;
            for (int channel = 0; channel < 3; channel++)
                source[y][x][channel] =
                    110 + grain + 100 * sin(0.03 * (channel + 1) * x + 0.04 * y + 2 * in_disc);
            source[y][x][3] = 255;
        }
    }
}

static void opaque_colour(void **state) {
    static picture source;
    paint_surface(source);
    check_quality(*state, source, BRUME_TEXTURE_COLOR, 40);
}

static void colour_with_unrelated_alpha(void **state) {
    static picture source;
    paint_surface(source);
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++)
            source[y][x][3] = 128 + 127 * sin(0.002 * x * y);
    check_quality(*state, source, BRUME_TEXTURE_DATA, 35);
}

/* Noise has no good encoding, but draws out many modes and partitions. */
static void noise(void **state) {
    static picture source;
    uint64_t random = 2;
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++)
            for (int channel = 0; channel < 4; channel++)
                source[y][x][channel] =
                    channel == 3 && x < SIDE / 2 ? 255 : 128 + y * (random_unit(&random) - 0.5);
    check_quality(*state, source, BRUME_TEXTURE_DATA, 26);
}

static void blocks_of_one_colour_are_exact(void **state) {
    static picture source;
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++)
            for (int channel = 0; channel < 4; channel++)
                source[y][x][channel] = (y / 4 * BLOCKS_ACROSS + x / 4) * (2 * channel + 1);
    check_quality(*state, source, BRUME_TEXTURE_DATA, INFINITY);
}

static void normals(void **state) {
    static picture source;
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            const double normal[3] = {sin(0.2 * x + 0.05 * y), cos(0.002 * x * y), 1.5};
            const double length = hypot(hypot(normal[0], normal[1]), normal[2]);
            for (int axis = 0; axis < 3; axis++)
                source[y][x][axis] = lround(127.5 + 127.5 * normal[axis] / length);
        }
    }
    check_quality(*state, source, BRUME_TEXTURE_NORMAL, 44);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(opaque_colour), cmocka_unit_test(colour_with_unrelated_alpha),
        cmocka_unit_test(noise),         cmocka_unit_test(blocks_of_one_colour_are_exact),
        cmocka_unit_test(normals),
    };
    return cmocka_run_group_tests(tests, open_device, close_device);
}
