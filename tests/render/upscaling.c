/* Real-time frames that are drawn smaller than the picture. */
#include "stage.h"

static void add_fan(void) {
    SUN(BRUME_PI, 0, 0, -1);
    for (int blade = 0; blade < 4; blade++)
        SQUARE(MATTE(.color = {1, 1, 1}), .rotation = {0, 0, 10 + 45 * blade},
               .scale = {0.9, 0.07, 1});
}

static brume_picture shoot_upscaled(int frame_count) {
    set_option("render_scale", "0.5");
    MUST(brume_view_cut(context, view));
    brume_picture picture = {.struct_size = sizeof picture};
    for (int frame = 0; frame < frame_count; frame++) {
        MUST(brume_view_render(context, view, SIZED(frame_desc, .outputs = BRUME_OUTPUT_LINEAR)));
        MUST(brume_view_read(context, view, &picture));
    }
    return picture;
}

static void test_upscaling_gathers_detail_that_one_frame_lacks(void **state) {
    (void)state;
    add_fan();
    float *truth = copy_linear(shoot_anew(32));
    const double first_error = difference(shoot_upscaled(1), 1, truth);
    const brume_picture settled = shoot_upscaled(48);
    assert_int_equal(settled.width, SIDE);
    assert_error("upscaled, over one frame's", difference(settled, 1, truth) / first_error, 0.5);
    free(truth);
}

static void test_a_frame_with_depth_is_drawn_in_full(void **state) {
    (void)state;
    add_fan();
    float *full = copy_linear(shoot_anew(0));
    set_option("render_scale", "0.5");
    assert_error("with layers", difference(shoot_anew(0), 1, full), 1e-6);
    free(full);
}

int run_upscaling_tests(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(test_upscaling_gathers_detail_that_one_frame_lacks),
        STAGE_TEST(test_a_frame_with_depth_is_drawn_in_full)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
