/* The glow around bright things. */
#include "stage.h"

enum {
    WIDE = 128
};

static const double white_nits = 1.2;

static int begin_with_plain_display(void **state) {
    begin_stage(state);
    set_option("size", "128x128");
    set_option("exposure", "0");
    set_option("tone_map", "none");
    return 0;
}

#define BLOOM_TEST(name) cmocka_unit_test_setup_teardown(name, begin_with_plain_display, end_stage)

static double displayed_nits(brume_picture picture, size_t x, size_t y) {
    const double level = picture.display[4 * (y * picture.width + x)] / 255.0;
    return white_nits * (level <= 0.04045 ? level / 12.92 : pow((level + 0.055) / 1.055, 2.4));
}

/* It covers the middle 8x8 pixels. */
static void add_spot(double nits) {
    SQUARE(MATTE(.emission_nits = {nits, nits, nits}), .scale = {8.0 / WIDE, 8.0 / WIDE, 1});
}

static void test_a_glow_is_round_fades_outwards_and_stays_out_of_linear_output(void **state) {
    (void)state;
    add_spot(300);
    set_option("bloom", "0");
    brume_picture picture = shoot(1);
    float *plain = copy_linear(picture);
    assert_near(displayed_nits(picture, WIDE / 2 + 6, WIDE / 2), 0, 0);
    set_option("bloom", "0.04");
    picture = shoot(1);
    assert_near(difference(picture, 1, plain), 0, 0);
    free(plain);
    double inner = white_nits;
    for (size_t away = 7; away < 28; away += 4) {
        const double nits = displayed_nits(picture, WIDE / 2 + away, WIDE / 2);
        const size_t diagonal = (size_t)lround(((double)away + 0.5) / sqrt(2) - 0.5);
        assert_true(nits > 0 && nits < inner);
        assert_near(displayed_nits(picture, WIDE / 2, WIDE / 2 - 1 - away), nits, 0.1 * nits);
        assert_near(displayed_nits(picture, WIDE / 2 + diagonal, WIDE / 2 + diagonal), nits,
                    0.3 * nits);
        inner = nits;
    }
}

static void test_bloom_moves_light_and_adds_none(void **state) {
    (void)state;
    set_option("bloom", "1");
    add_spot(2);
    brume_picture picture = shoot(1);
    double sum = 0;
    for (size_t i = 0; i < WIDE * WIDE; i++)
        sum += displayed_nits(picture, i % WIDE, i / WIDE);
    assert_error("bloom", worse_error(0, sum, 2 * 8 * 8), 0.03);
}

static void test_an_even_picture_of_any_size_stays_even(void **state) {
    (void)state;
    static const char *const sizes[] = {"101x67", "17x300", "3x3"};
    set_option("bloom", "1");
    set_sky(0.5);
    for (size_t size = 0; size < BRUME_COUNT(sizes); size++) {
        set_option("size", sizes[size]);
        const brume_picture picture = shoot(1);
        for (size_t i = 0; i < (size_t)picture.width * picture.height; i++)
            assert_near(displayed_nits(picture, i % picture.width, i / picture.width), 0.5, 0.01);
    }
}

int run_bloom_tests(void) {
    const struct CMUnitTest tests[] = {
        BLOOM_TEST(test_a_glow_is_round_fades_outwards_and_stays_out_of_linear_output),
        BLOOM_TEST(test_bloom_moves_light_and_adds_none),
        BLOOM_TEST(test_an_even_picture_of_any_size_stays_even),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
