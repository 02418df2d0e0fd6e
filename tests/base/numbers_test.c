/* Half floats, transforms and parallel loops. */
#include "support/support.h"

#include "base/affine.h"
#include "base/half.h"
#include "base/jobs.h"

#include <math.h>
#include <pthread.h>

enum {
    LARGEST_HALF = 0x7bff,
    LOOP_SIZE = 100,
};

static void every_half_has_its_defined_value(void **state) {
    (void)state;
    for (int half = 0; half <= LARGEST_HALF; half++) {
        const int exponent = half >> 10, fraction = half & 1023;
        const float value =
            exponent ? ldexpf(1024.0f + fraction, exponent - 25) : ldexpf(fraction, -24);
        assert_near(brume_half_to_float(half), value, 0);
        assert_near(brume_half_to_float(half | 0x8000), -value, 0);
        assert_int_equal(brume_half_from_float(value), half);
        assert_int_equal(brume_half_from_float(-value), half | 0x8000);
    }
}

static void halves_round_to_nearest_even(void **state) {
    (void)state;
    for (int half = 0; half < LARGEST_HALF; half++) {
        const float middle = (brume_half_to_float(half) + brume_half_to_float(half + 1)) / 2;
        assert_int_equal(brume_half_from_float(nextafterf(middle, 0)), half);
        assert_int_equal(brume_half_from_float(middle), half + half % 2);
        assert_int_equal(brume_half_from_float(nextafterf(middle, INFINITY)), half + 1);
    }
    assert_int_equal(brume_half_from_float(1e30f), LARGEST_HALF);
    assert_true(brume_half_to_float(brume_half_from_float(-INFINITY)) == -INFINITY);
    assert_true(isnan(brume_half_to_float(brume_half_from_float(NAN))));
}

static void check_point(brume_dvec3 point, double x, double y, double z) {
    assert_near(brume_dvec3_length(brume_dvec3_subtract(point, (brume_dvec3){{x, y, z}})), 0,
                1e-12);
}

/* A third of a turn about (1, 1, 1) takes x to y, y to z and z to x. */
static brume_affine example_transform(void) {
    return brume_affine_compose((brume_dvec3){{10, 20, 30}}, (double[]){0.5, 0.5, 0.5, 0.5},
                                (brume_dvec3){{2, -3, 4}});
}

static void transforms_scale_then_rotate_then_move(void **state) {
    (void)state;
    const brume_dvec3 ones = {{1, 1, 1}};
    const brume_affine example = example_transform(), shift = brume_affine_translation(ones);
    check_point(brume_affine_point(&example, ones), 14, 22, 27);
    check_point(brume_affine_vector(&example, ones), 4, 2, -3);
    assert_near(brume_affine_determinant(&example), -24, 1e-12);
    const brume_affine shift_first = brume_affine_multiply(&example, &shift);
    check_point(brume_affine_point(&shift_first, ones), 18, 24, 24);

    brume_affine inverse;
    assert_true(brume_affine_invert(&example, &inverse));
    check_point(brume_affine_point(&inverse, (brume_dvec3){{14, 22, 27}}), 1, 1, 1);
    assert_false(brume_affine_invert(&(brume_affine){0}, &inverse));
    const brume_affine lost = brume_affine_translation((brume_dvec3){{NAN, 0, 0}});
    assert_false(brume_affine_invert(&lost, &inverse));
}

static void boxes_hold_their_points(void **state) {
    (void)state;
    const brume_affine example = example_transform();
    brume_box box = brume_box_empty();
    assert_true(brume_box_is_empty(brume_affine_box(&example, box)));
    box = brume_box_include(box, (brume_dvec3){{1, 0, 1}});
    box = brume_box_include(box, (brume_dvec3){{0, 1, 0}});
    box = brume_affine_box(&example, brume_box_union(box, brume_box_empty()));
    check_point(brume_box_center(box), 12, 21, 28.5);
    check_point(brume_box_size(box), 4, 2, 3);
}

typedef struct loop_row {
    int visits[LOOP_SIZE];
    pthread_t thread;
} loop_row;

static void visit_cell(void *user, size_t index) {
    loop_row *row = user;
    row->visits[index] += pthread_equal(row->thread, pthread_self()) ? 1 : 100;
}

static void visit_row(void *user, size_t index) {
    loop_row *row = (loop_row *)user + index;
    row->thread = pthread_self();
    brume_parallel_for(LOOP_SIZE, visit_cell, row);
}

static void nested_loops_visit_once_on_the_same_thread(void **state) {
    (void)state;
    loop_row rows[LOOP_SIZE] = {0};
    brume_parallel_for(0, visit_row, NULL);
    brume_parallel_for(LOOP_SIZE, visit_row, rows);
    for (size_t row = 0; row < LOOP_SIZE; row++)
        for (size_t cell = 0; cell < LOOP_SIZE; cell++)
            assert_int_equal(rows[row].visits[cell], 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_half_has_its_defined_value),
        cmocka_unit_test(halves_round_to_nearest_even),
        cmocka_unit_test(transforms_scale_then_rotate_then_move),
        cmocka_unit_test(boxes_hold_their_points),
        cmocka_unit_test(nested_loops_visit_once_on_the_same_thread),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
