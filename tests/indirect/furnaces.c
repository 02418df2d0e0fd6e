/* Scenes whose light is the same everywhere, and known. */
#include "rooms.h"

static void check_even(const char *what, brume_picture picture, double nits, double mean_limit,
                       double block_limit) {
    const uint32_t side = picture.width / 4;
    double worst = 0;
    for (uint32_t i = 0; i < 16; i++)
        worst = worse_error(worst, block_red(picture, i % 4 * side, i / 4 * side, side), nits);
    assert_error(what, worse_error(0, mean_red(picture), nits), mean_limit);
    assert_error("  its worst sixteenth", worst, block_limit);
}

static void test_white_solids_vanish_under_an_even_sky(void **state) {
    (void)state;
    const brume_material white = MATTE();
    set_sky(3);
    set_option("bounces", "40");
    BOX(white, .position = {0, -1.1}, .scale = {3, 0.1, 3});
    BOX(white, .position = {-0.7, -0.3}, .rotation = {0, 25}, .scale = {0.4, 0.7, 0.6});
    BOX(white, .position = {0.6, -0.5}, .scale = {0.5, 0.5, 0.5});
    BOX(white, .position = {0, 0.5, -0.5}, .scale = {1.5, 0.05, 0.8});
    LOOK(.position = {0.5, 0.6, 3}, .target = {0, -0.5, 0});
    for (size_t i = 0; i < METHOD_COUNT; i++)
        check_even(methods[i], shoot_by(methods[i]), 3, 0.01, 0.03);
    check_even("orca in real time", play(6), 3, 0.02, 0.05);
}

/* With no bounces it is dark, which shows that it is there. */
static void check_vanishing(const char *what) {
    set_option("bounces", "0");
    assert_true(mean_red(shoot_anew(1)) < 0.7 * 3);
    set_option("bounces", "100");
    check_even(what, shoot_anew(2), 3, 0.005, 0.02);
}

static void test_white_smoke_and_fog_vanish_in_the_reference(void **state) {
    (void)state;
    set_sky(3);
    use_method("reference");
    const brume_id smoke = SMOKE(.density = 2, .albedo = {1, 1, 1}, .anisotropy = 0.6,
                                 .transform = {.scale = {1.8, 1.8, 1.8}});
    check_vanishing("smoke");
    FOG(.density = 0.7, .anisotropy = -0.3, .bounds_min = {-1, -1, -1}, .bounds_max = {1, 1, 2});
    check_vanishing("smoke in fog");
    destroy(smoke);
    check_vanishing("fog");
}

/* What the camera sees was scattered at most once more than `bounces` times. */
static void test_a_glowing_room_sums_a_geometric_series(void **state) {
    (void)state;
    static const char *const bounce_counts[] = {"0", "1", "4"};
    const double albedo = 0.7;
    add_room(WALL(.color = {albedo, albedo, albedo}, .emission_nits = {5, 5, 5}));
    for (size_t i = 0; i < BRUME_COUNT(bounce_counts); i++) {
        const double terms = strtod(bounce_counts[i], NULL) + 2;
        const double nits = 5 * (1 - pow(albedo, terms)) / (1 - albedo);
        set_option("bounces", bounce_counts[i]);
        for (size_t j = 0; j < METHOD_COUNT; j++)
            check_even(methods[j], shoot_by(methods[j]), nits, 0.01, 0.03);
    }
}

int run_furnace_tests(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(test_white_solids_vanish_under_an_even_sky),
        STAGE_TEST(test_white_smoke_and_fog_vanish_in_the_reference),
        STAGE_TEST(test_a_glowing_room_sums_a_geometric_series),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
