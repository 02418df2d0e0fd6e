/* The blocks of our KTX2 files, read by Mesa. Given pictures' paths, it reports on those instead.
 */
#include "forms/gles_decoder.h"
#include "texture/device_decoder.h"

#include "transcode/ktx/transcode_ktx.h"

#include <math.h>
#include <stdio.h>

enum {
    WIDTH = 190, /* neither is a multiple of four */
    HEIGHT = 127
};

typedef struct quality {
    double decibels, bits_per_texel;
} quality;

static brume_image decode(brume_gpu *gpu, const ktx_level *level) {
    const brume_image decoded = {level->width, level->height,
                                 brume_allocate((size_t)level->width * level->height, 4)};
    if (level->format >= 147)
        decode_with_gles(level, &decoded);
    else
        decode_on_device(gpu,
                         level->format >= 145   ? BRUME_FORMAT_BC7_UNORM
                         : level->format == 141 ? BRUME_FORMAT_BC5
                                                : BRUME_FORMAT_BC1_UNORM,
                         brume_writer_bytes(&level->blocks), &decoded);
    return decoded;
}

/* Alpha counts where it is not opaque, and colour where it is not clear. */
static quality measure(brume_gpu *gpu, const brume_image *picture, const char *form,
                       const char *settings) {
    const brume_writer file =
        build_form(form, brume_transcode_ktx, save_picture("picture.png", picture), settings);
    const ktx_level level = read_ktx(brume_writer_bytes(&file), 0);
    const brume_image decoded = decode(gpu, &level);
    const size_t texel_count = (size_t)picture->width * picture->height;
    const size_t color_count = level.format == 141 || level.format == 155 ? 2 : 3;
    double squares = 0, count = 0;
    for (size_t value = 0; value < 4 * texel_count; value++) {
        const int alpha = picture->rgba[value | 3];
        if (value % 4 == 3 ? alpha < 255 || decoded.rgba[value] < 255
                           : alpha && value % 4 < color_count) {
            squares += pow(decoded.rgba[value] - picture->rgba[value], 2);
            count++;
        }
    }
    const quality found = {10 * log10(255 * 255 * count / squares),
                           8.0 * (double)file.count / (double)texel_count};
    print_message("%s %s: PSNR %.1f dB, %.2f bits a texel with mips\n", form, settings,
                  found.decibels, found.bits_per_texel);
    free(decoded.rgba);
    free(level.blocks.items);
    free(file.items);
    return found;
}

static void colour(void **state) {
    const brume_image picture = paint_surface(WIDTH, HEIGHT);
    assert_true(measure(*state, &picture, "ktx2-bc1", "{}").decibels > 35);
    assert_true(measure(*state, &picture, "ktx2-bc5", "{}").decibels > 41);
    assert_true(measure(*state, &picture, "ktx2-bc7", "{}").decibels > 42);
    assert_true(measure(*state, &picture, "ktx2-etc2", "{}").decibels > 34);
    free(picture.rgba);
}

static void alpha(void **state) {
    const brume_image picture = paint_surface(WIDTH, HEIGHT);
    for (int texel = 0; texel < WIDTH * HEIGHT; texel++)
        picture.rgba[4 * texel + 3] = 128 + 127 * sin(0.1 * (texel % WIDTH) + 0.0004 * texel);
    assert_true(measure(*state, &picture, "ktx2-bc7", "{}").decibels > 38);
    assert_true(measure(*state, &picture, "ktx2-etc2", "{}").decibels > 35);
    for (int texel = 0; texel < WIDTH * HEIGHT; texel++)
        picture.rgba[4 * texel + 3] = picture.rgba[4 * texel + 3] < 100 ? 0 : 255;
    assert_true(measure(*state, &picture, "ktx2-bc1", "{}").decibels > 35);
    free(picture.rgba);
}

static void normals(void **state) {
    const brume_image picture = paint_surface(WIDTH, HEIGHT);
    uint8_t *texel = picture.rgba;
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++, texel += 4) {
            const double normal[3] = {sin(0.2 * x + 0.05 * y), cos(0.002 * x * y), 1.5};
            for (int axis = 0; axis < 3; axis++)
                texel[axis] =
                    lround(127.5 + 127.5 * normal[axis] / hypot(hypot(*normal, normal[1]), 1.5));
        }
    assert_true(measure(*state, &picture, "ktx2-bc5", "{'kind': 'normal'}").decibels > 43);
    assert_true(measure(*state, &picture, "ktx2-etc2", "{'kind': 'normal'}").decibels > 43);
    free(picture.rgba);
}

static void rate_is_traded_for_distortion(void **state) {
    static const char *const forms[] = {"ktx2-bc1", "ktx2-bc5", "ktx2-bc7", "ktx2-etc2"};
    const brume_image picture = paint_surface(WIDTH, HEIGHT);
    for (size_t form = 0; form < BRUME_COUNT(forms); form++) {
        const quality best = measure(*state, &picture, forms[form], "{}");
        const quality small = measure(*state, &picture, forms[form], "{'rdo': 12}");
        assert_true(small.bits_per_texel < 0.95 * best.bits_per_texel);
        assert_true(small.decibels < best.decibels && small.decibels > 30);
    }
    free(picture.rgba);
}

/* The rate-distortion search relies on our own decoders. Random bytes reach every mode. */
static void our_decoders_agree(void **state) {
    const brume_codec *const codecs[] = {
        brume_codec_choose(BRUME_FAMILY_BC1, BRUME_TEXTURE_DATA, true),
        brume_codec_choose(BRUME_FAMILY_ETC2, BRUME_TEXTURE_DATA, true)};
    uint64_t random = 3;
    for (size_t index = 0; index < BRUME_COUNT(codecs); index++) {
        const brume_codec *codec = codecs[index];
        ktx_level level = {codec->linear_format, .width = 4, .height = 4096};
        while (level.blocks.count < (size_t)1024 * codec->block_bytes)
            brume_array_push(&level.blocks, (uint8_t)(256 * random_unit(&random)));
        const brume_image decoded = decode(*state, &level);
        for (size_t block = 0; block < 1024; block++) {
            uint8_t rgba[64];
            codec->decode(level.blocks.items + block * codec->block_bytes, rgba);
            /* BC1 leaves the rounding of its middle colours to the device. */
            for (size_t value = 0; value < 64; value++)
                assert_in_range(abs(rgba[value] - decoded.rgba[64 * block + value]), 0,
                                index ? 0 : 8);
        }
        free(decoded.rgba);
        free(level.blocks.items);
    }
}

static char **given_paths;

static void given_pictures(void **state) {
    static const char *const forms[] = {"ktx2-bc1", "ktx2-bc5", "ktx2-bc7", "ktx2-etc2"};
    static const char *const settings[] = {"{}", "{'rdo': 2}", "{'rdo': 8}"};
    for (char **path = given_paths; *path; path++) {
        const brume_writer file = load_bytes(*path);
        brume_image picture;
        brume_error error;
        assert_succeeds(brume_image_decode(brume_writer_bytes(&file), &picture, &error), error);
        puts(*path);
        for (size_t index = 0; index < BRUME_COUNT(forms) * BRUME_COUNT(settings); index++)
            measure(*state, &picture, forms[index / BRUME_COUNT(settings)],
                    settings[index % BRUME_COUNT(settings)]);
        free(picture.rgba);
        free(file.items);
    }
}

int main(int count, char **words) {
    const struct CMUnitTest report[] = {cmocka_unit_test(given_pictures)};
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(colour),
        cmocka_unit_test(alpha),
        cmocka_unit_test(normals),
        cmocka_unit_test(rate_is_traded_for_distortion),
        cmocka_unit_test(our_decoders_agree),
    };
    given_paths = words + 1;
    return count > 1 ? cmocka_run_group_tests(report, open_device, close_device)
                     : cmocka_run_group_tests(tests, open_device, close_device);
}
