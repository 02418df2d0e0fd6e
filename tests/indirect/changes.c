/* Indirect light follows its lamps at once. A view forgets everything when the sum of all its
 * lights changes 16-fold, so most of these keep that sum steadier. */
#include "rooms.h"

enum {
    SETTLING_FRAMES = 8
};

static const double candela = 100;

/* Returns the nits that `candela` gives, by the reference. */
static double open_room(brume_light *lamp) {
    add_room(GREY_WALL(0.6));
    *lamp = add_hidden_lamp(candela);
    use_method("reference");
    const double nits = mean_red(shoot(16));
    use_method("orca");
    return nits;
}

/* What is left of the lamp, that many frames after the first in which it fell to `share`. */
static double left_after_dimming(brume_light lamp, double nits, double share, int later_frames) {
    set_hidden_lamp(lamp, candela, candela);
    MUST(brume_view_cut(context, view));
    assert_near(mean_red(play(SETTLING_FRAMES)), nits, 0.05 * nits);
    set_hidden_lamp(lamp, share * candela, share * candela);
    double left = 1;
    for (int frame = 0; frame <= later_frames; frame++) {
        left = (mean_red(shoot(0)) / nits - share) / (1 - share);
        print_message("  dimmed to %g, frame %d: %.2f%% is left\n", share, frame, 100 * left);
    }
    return fabs(left);
}

static void add_lamp_outside(void) {
    LIGHT(.position = {0, 5, 0}, .intensity = candela, .range_m = 1);
}

static void test_without_the_denoiser_a_lamps_light_goes_in_the_same_frame(void **state) {
    (void)state;
    brume_light lamp;
    const double nits = open_room(&lamp);
    set_option("denoise", "false");
    set_option("temporal_antialiasing", "false");
    add_lamp_outside();
    assert_error("off", left_after_dimming(lamp, nits, 0, 0), 0);
    assert_error("dimmed", left_after_dimming(lamp, nits, 0.125, 0), 0.01);
}

static void test_with_the_denoiser_a_lamps_light_goes_within_three_frames(void **state) {
    (void)state;
    brume_light lamp;
    const double nits = open_room(&lamp);
    assert_error("the only lamp", left_after_dimming(lamp, nits, 0, 2), 0.05);
    add_lamp_outside();
    assert_error("one of two lamps", left_after_dimming(lamp, nits, 0, 2), 0.05);
    assert_error("a dim light stays", left_after_dimming(lamp, nits, 0.125, 2), 0.05);
}

static void check_flash(brume_light lamp, double nits, double share) {
    set_hidden_lamp(lamp, share * candela, share * candela);
    MUST(brume_view_cut(context, view));
    play(SETTLING_FRAMES);
    set_hidden_lamp(lamp, candela, candela);
    assert_error("the flash's bounce", worse_error(0, mean_red(shoot(0)), nits), 0.1);
    set_hidden_lamp(lamp, share * candela, share * candela);
    assert_error("the frame after it", fabs(mean_red(shoot(0)) / nits - share), 0.05);
}

static void test_a_flash_bounces_in_its_own_frame_and_does_not_linger(void **state) {
    (void)state;
    brume_light lamp;
    const double nits = open_room(&lamp);
    add_lamp_outside();
    check_flash(lamp, nits, 0);
    check_flash(lamp, nits, 0.125);
}

int run_change_tests(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(test_without_the_denoiser_a_lamps_light_goes_in_the_same_frame),
        STAGE_TEST(test_with_the_denoiser_a_lamps_light_goes_within_three_frames),
        STAGE_TEST(test_a_flash_bounces_in_its_own_frame_and_does_not_linger),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
