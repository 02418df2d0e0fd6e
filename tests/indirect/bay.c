/* Water under each kind of indirect light, against the reference. */
#include "rooms.h"

#include "render/sea.h"

static void add_calm_bay(void) {
    set_sky(3000);
    SUN(60000, 0.5, -1, 0.3);
    add_bed(MATTE(.color = {0.6, 0.5, 0.33}), 0, 0.1);
    BOX(MATTE(.color = {0.7, 0.1, 0.06}), .position = {9, 0, 0});
    WATER(.wave_height_m = 0.05);
    LOOK(.position = {16, 4, 9}, .target = {7, 0, 0});
}

/* The manual's `error`, which compares blocks of 4x4 pixels. */
static double block_error(brume_picture picture, const float *expected) {
    enum {
        BLOCKS = SIDE / 4
    };
    double differences[BLOCKS][BLOCKS][3] = {0}, total = 0, sum = 0;
    for (size_t pixel = 0; pixel < (size_t)SIDE * SIDE; pixel++)
        for (size_t channel = 0; channel < 3; channel++) {
            const size_t index = 4 * pixel + channel;
            differences[pixel / SIDE / 4][pixel % SIDE / 4][channel] +=
                picture.linear[index] - expected[index];
            total += expected[index];
        }
    for (size_t i = 0; i < (size_t)3 * BLOCKS * BLOCKS; i++)
        sum += fabs(differences[i / 3 / BLOCKS][i / 3 % BLOCKS][i % 3]);
    return sum / total;
}

static void test_a_calm_bay_agrees_with_the_reference(void **state) {
    (void)state;
    static const char *const kinds[] = {"orca", "path", "sky"};
    add_calm_bay();
    use_method("reference");
    float *expected = copy_linear(shoot(32));
    set_option("reference", "false");
    for (size_t i = 0; i < BRUME_COUNT(kinds); i++) {
        set_option("gi", kinds[i]);
        assert_error(kinds[i], block_error(shoot(8), expected), 0.1);
    }
    free(expected);
}

int run_bay_tests(void) {
    const struct CMUnitTest tests[] = {STAGE_TEST(test_a_calm_bay_agrees_with_the_reference)};
    return cmocka_run_group_tests_name("bay", tests, NULL, NULL);
}
