/* The mips of a texture, read back from its runtime form. */
#include "support/support.h"

#include "format/texture.h"

#include <math.h>
#include <string.h>

enum {
    SIDE = 128,
    LEVEL_COUNT = 8
};

static uint8_t texels[SIDE * SIDE][4];

typedef struct test_texture {
    brume_writer form;
    brume_texture_data data;
} test_texture;

/* By default, of `texels`. */
static test_texture encode(brume_texture_source source) {
    if (!source.rgba) {
        source.width = source.height = SIDE;
        source.rgba = *texels;
    }
    test_texture texture = {0};
    brume_error error;
    assert_succeeds(brume_texture_encode(&source, &texture.form, &error), error);
    brume_reader reader = {.bytes = brume_writer_bytes(&texture.form)};
    assert_succeeds(brume_texture_decode(&reader, &texture.data, &error), error);
    return texture;
}

static int sample(const test_texture *texture, uint32_t level, uint32_t x, uint32_t y,
                  int channel) {
    const size_t block = y / 4 * brume_divide_up(texture->data.width >> level, 4) + x / 4;
    uint8_t rgba[64];
    brume_texture_expand_block(
        texture->data.kind,
        (const uint8_t *)texture->data.levels[level].data + block * BRUME_BLOCK_BYTES, rgba);
    return rgba[y % 4 * 16 + x % 4 * 4 + channel];
}

static void paint_checks(const uint8_t even[4], const uint8_t odd[4]) {
    for (int texel = 0; texel < SIDE * SIDE; texel++)
        memcpy(texels[texel], (texel + texel / SIDE) % 2 ? odd : even, 4);
}

static void check_mips_are(brume_texture_source source, const int expected[4]) {
    const test_texture texture = encode(source);
    assert_int_equal(texture.data.level_count, LEVEL_COUNT);
    for (uint32_t level = 1; level < LEVEL_COUNT; level++)
        for (int channel = 0; channel < 4; channel++)
            assert_near(sample(&texture, level, SIDE / 2 >> level, SIDE / 2 >> level, channel),
                        expected[channel], 1);
    free(texture.form.items);
}

/* Half the light of white is 188 in sRGB. Alpha and data are linear. */
static void colour_is_averaged_as_light(void **state) {
    (void)state;
    paint_checks((uint8_t[]){0, 0, 60, 0}, (uint8_t[]){255, 255, 60, 255});
    check_mips_are((brume_texture_source){.kind = BRUME_TEXTURE_COLOR}, (int[]){188, 188, 60, 128});
    check_mips_are((brume_texture_source){.kind = BRUME_TEXTURE_DATA}, (int[]){128, 128, 60, 128});
}

static void clear_texels_do_not_darken_their_neighbours(void **state) {
    (void)state;
    paint_checks((uint8_t[]){0, 0, 0, 0}, (uint8_t[]){40, 200, 90, 255});
    check_mips_are((brume_texture_source){.alpha_is_coverage = true}, (int[]){40, 200, 90, 128});
}

/* The mean of +X and +Z, at unit length, has an x of 0.707. */
static void normals_keep_unit_length(void **state) {
    (void)state;
    paint_checks((uint8_t[]){255, 128, 128, 255}, (uint8_t[]){128, 128, 255, 255});
    check_mips_are((brume_texture_source){.kind = BRUME_TEXTURE_NORMAL}, (int[]){218, 128, 0, 255});
}

static void a_wire_fence_keeps_its_coverage(void **state) {
    (void)state;
    for (int texel = 0; texel < SIDE * SIDE; texel++) {
        const bool is_wire = texel % 8 == 0 || texel / SIDE % 8 == 0;
        memcpy(texels[texel], (uint8_t[]){90, 90, 90, is_wire ? 255 : 0}, 4);
    }
    const test_texture texture =
        encode((brume_texture_source){.alpha_is_coverage = true, .alpha_cutoff = 0.5f});
    for (uint32_t level = 0, side = SIDE; side >= 8; level++, side /= 2) {
        double passing = 0;
        for (uint32_t texel = 0; texel < side * side; texel++)
            passing += sample(&texture, level, texel % side, texel / side, 3) >= 128;
        assert_near(passing / (side * side), 15 / 64.0, 0.03);
    }
    free(texture.form.items);
}

static void any_size_becomes_a_full_chain_with_the_same_mean(void **state) {
    (void)state;
    static const uint32_t cases[][4] = {
        {1, 1, 1, 1}, {100, 75, 128, 128}, {130, 3, 128, 4}, {1, 300, 1, 512}, {9000, 1, 8192, 1}};
    for (size_t index = 0; index < BRUME_COUNT(cases); index++) {
        const uint32_t *sizes = cases[index];
        const size_t count = (size_t)sizes[0] * sizes[1];
        double sum = 0;
        for (size_t texel = 0; texel < count; texel++) {
            const uint8_t value = 30 + 200 * texel / count;
            memset(texels[texel], value, 4);
            sum += value;
        }
        const test_texture texture =
            encode((brume_texture_source){sizes[0], sizes[1], *texels, .kind = BRUME_TEXTURE_DATA});
        assert_int_equal(texture.data.width, sizes[2]);
        assert_int_equal(texture.data.height, sizes[3]);
        assert_int_equal(1 << (texture.data.level_count - 1), BRUME_MAX(sizes[2], sizes[3]));
        assert_near(sample(&texture, texture.data.level_count - 1, 0, 0, 0), sum / count, 2);
        free(texture.form.items);
    }
}

static void a_palette_keeps_each_colour_exactly(void **state) {
    (void)state;
    uint64_t random = 1;
    for (int value = 0; value < 4 * 64; value++)
        texels[value / 4][value % 4] = 256 * random_unit(&random);
    const test_texture texture = encode((brume_texture_source){8, 8, .rgba = *texels});
    const uint32_t step = texture.data.width / 8;
    for (uint32_t texel = 0; texel < 64; texel++)
        for (int channel = 0; channel < 4; channel++)
            assert_int_equal(sample(&texture, 0, texel % 8 * step + step / 2,
                                    texel / 8 * step + step / 2, channel),
                             texels[texel][channel]);
    free(texture.form.items);
}

static void every_truncation_is_refused(void **state) {
    (void)state;
    test_texture texture = encode((brume_texture_source){16, 8, .rgba = *texels});
    for (size_t size = 0; size < texture.form.count; size++) {
        brume_reader reader = {.bytes = {texture.form.items, size}};
        brume_error error;
        assert_false(brume_texture_decode(&reader, &texture.data, &error));
        assert_int_equal(error.code, BRUME_ERROR_CORRUPT);
    }
    free(texture.form.items);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(colour_is_averaged_as_light),
        cmocka_unit_test(clear_texels_do_not_darken_their_neighbours),
        cmocka_unit_test(normals_keep_unit_length),
        cmocka_unit_test(a_wire_fence_keeps_its_coverage),
        cmocka_unit_test(any_size_becomes_a_full_chain_with_the_same_mean),
        cmocka_unit_test(a_palette_keeps_each_colour_exactly),
        cmocka_unit_test(every_truncation_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
