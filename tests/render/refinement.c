/* An average that is drawn one sample at a time. */
#include "stage.h"

enum {
    SAMPLES = 5
};

static brume_picture refine(void) {
    brume_picture picture = {.struct_size = sizeof picture};
    MUST(brume_view_render(context, view,
                           SIZED(frame_desc, .samples = SAMPLES, .refines = true,
                                 .outputs = BRUME_OUTPUT_LINEAR | BRUME_OUTPUT_DEPTH)));
    MUST(brume_view_read(context, view, &picture));
    return picture;
}

static brume_id add_lit_square(void) {
    SUN(BRUME_PI, 0, 0, -1);
    return SQUARE(MATTE(.color = {1, 1, 1}), .rotation = {0, 0, 20}, .scale = {0.5, 0.5, 1});
}

static void test_refining_ends_in_the_plain_average_and_then_rests(void **state) {
    (void)state;
    add_lit_square();
    float *whole = copy_linear(shoot_anew(SAMPLES));
    MUST(brume_view_cut(context, view));
    MUST(brume_view_clear_stats(context, view));
    for (uint32_t request = 1; request <= SAMPLES + 2; request++) {
        const brume_picture picture = refine();
        assert_int_equal(picture.sample_count, BRUME_MIN(request, SAMPLES));
        assert_near(red_at(picture, 0, 0), 1, 0.01);
        assert_near(picture.depth[MIDDLE], 10, 1e-3);
        assert_true((difference(picture, 1, whole) < 1e-6) == (request >= SAMPLES));
    }
    brume_stats *stats = SIZED(stats, .frame_count = 0);
    MUST(brume_view_stats(context, view, stats));
    assert_int_equal(stats->frame_count, SAMPLES);
    free(whole);
}

static void assert_starts_again(void) {
    assert_int_equal(refine().sample_count, 1);
    assert_int_equal(refine().sample_count, 2);
}

static void test_any_change_starts_the_average_again(void **state) {
    (void)state;
    const brume_id square = add_lit_square();
    assert_starts_again();
    MUST(brume_object_move(context, square, &AT(.position = {5, 0, 0})));
    assert_starts_again();
    assert_near(red_at(refine(), 0, 0), 0, 0);
    LOOK(.position = {0, 0, 9});
    assert_starts_again();
    set_option("seed", "3");
    assert_starts_again();
    assert_int_equal(shoot(0).sample_count, 0);
    assert_starts_again();
}

int run_refinement_tests(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(test_refining_ends_in_the_plain_average_and_then_rests),
        STAGE_TEST(test_any_change_starts_the_average_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
