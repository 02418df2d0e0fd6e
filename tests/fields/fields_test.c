/* Fields against the formulas of their shapes, and their stored form. */
#include "fixture.h"

#include <math.h>

enum {
    PROBES = 2000
};

static const brume_vec3 ORIGIN = {{0, 0, 0}};

static brume_dvec3 random_within(uint64_t *random, brume_vec3 half_size) {
    return widen_point(glms_vec3_mul(random_point(random), half_size));
}

static double distance_at(const test_fields *fields, brume_dvec3 point) {
    return distance_m(fields, point.x, point.y, point.z);
}

static test_shape make_sphere(void) {
    test_shape shape = {0};
    add_sphere(&shape, 16);
    return shape;
}

static test_shape make_box(brume_vec3 half_size) {
    test_shape shape = {0};
    add_box_at(&shape, ORIGIN, half_size);
    return shape;
}

static void check_distance(const test_fields *fields, brume_dvec3 point, double expected_m,
                           double share) {

    assert_near(distance_at(fields, point), expected_m, fields->voxel_m + share * fabs(expected_m));
}

static void a_sphere_matches_its_formula(void **state) {
    (void)state;
    const test_fields *fields = build_fields(make_sphere(), (field_recipe){0});
    assert_int_equal(fields->count, 1);
    assert_near(fields->voxel_m, 2.0 / 28, 1e-3);
    assert_in_range(fields->items->brick_count, 1, 64);
    uint64_t random = 1;
    for (int index = 0; index < PROBES; index++) {
        const brume_dvec3 point = random_within(&random, glms_vec3_fill(1.25F));
        check_distance(fields, point, brume_dvec3_length(point) - 1, 0);
    }
}

static void a_box_matches_its_formula_at_any_resolution(void **state) {
    (void)state;
    const brume_vec3 half_size = {{0.5F, 0.31F, 0.2F}};
    for (int resolution = 1; resolution <= 2; resolution++) {
        const test_fields *fields =
            build_fields(make_box(half_size), (field_recipe){.resolution = resolution});
        assert_near(fields->voxel_m, 1.0 / 28 / resolution, 1e-4);
        uint64_t random = 2;
        for (int index = 0; index < PROBES; index++) {
            const brume_dvec3 point = random_within(&random, glms_vec3_adds(half_size, 0.1F));
            check_distance(fields, point, box_distance(point, ORIGIN, half_size), 0);
        }
    }
}

static void a_stretched_and_mirrored_cube_matches_the_baked_box(void **state) {
    (void)state;
    const brume_vec3 half_size = {{15, 0.25F, 2}};
    const brume_affine stretch = {{{-30}, {0, 0.5}, {0, 0, 4}}};
    for (int is_baked = 0; is_baked < 2; is_baked++) {
        const test_fields *fields =
            build_fields(make_box(is_baked ? half_size : glms_vec3_fill(0.5F)),
                         (field_recipe){.world_from_mesh = is_baked ? NULL : &stretch});
        assert_near(fields->voxel_m, 0.09, 0.02);
        uint64_t random = 3;
        for (int index = 0; index < PROBES; index++) {
            const brume_dvec3 point = random_within(&random, glms_vec3_adds(half_size, 1.5F));
            check_distance(fields, point, box_distance(point, ORIGIN, half_size), 0.1);
        }
    }
}

static brume_affine random_turn(uint64_t *random, brume_dvec3 scale) {
    const brume_dvec3 axis = widen_point(random_point(random));
    const double length = hypot(brume_dvec3_length(axis), 0.3);
    const double turn[4] = {axis.x / length, axis.y / length, axis.z / length, 0.3 / length};
    return brume_affine_compose(axis, turn, scale);
}

static void any_transform_leaves_little_stretch(void **state) {
    (void)state;
    const brume_sizing sizing = {.bounds = {{{0, 0, 0}}, {{1, 0.5, 0.3}}}, .resolution = 1};
    uint64_t random = 4;
    for (int round = 0; round < 200; round++) {
        const brume_dvec3 powers = widen_point(random_point(&random));
        brume_affine placed = random_turn(
            &random, (brume_dvec3){{exp(3 * powers.x), -exp(3 * powers.y), exp(3 * powers.z)}});
        const brume_affine shearing = random_turn(&random, (brume_dvec3){{1, 1, 1}});
        if (round % 2)
            placed = brume_affine_multiply(&placed, &shearing);
        brume_field_settings settings;
        brume_affine rest;
        assert_true(brume_sizing_choose(&sizing, &placed, &settings) &&
                    brume_sizing_place(&settings, &placed, &rest));
        double least = INFINITY, most = 0;
        for (int index = 0; index < 100; index++) {
            const brume_dvec3 way = brume_dvec3_normalize(widen_point(random_point(&random)));
            const double length = brume_dvec3_length(brume_affine_vector(&rest, way));
            least = fmin(least, length);
            most = fmax(most, length);
        }
        assert_true(most / least < (round % 2 ? 1.5 : 1.42));
    }
}

static void small_copies_share_a_class_and_flat_ones_have_none(void **state) {
    (void)state;
    const brume_sizing sizing = {.bounds = {{{0, 0, 0}}, {{1, 0.5, 0.3}}}, .resolution = 1};
    brume_field_settings first, other;
    brume_affine placed = brume_affine_identity();
    assert_true(brume_sizing_choose(&sizing, &placed, &first));
    uint64_t random = 5;
    for (int round = 0; round < 50; round++) {
        const double scale = 0.01 + 2 * random_unit(&random);
        placed = random_turn(&random, (brume_dvec3){{round % 2 ? scale : -scale, scale, scale}});
        assert_true(brume_sizing_choose(&sizing, &placed, &other));
        assert_memory_equal(&first, &other, sizeof first);
    }
    placed = random_turn(&random, (brume_dvec3){{1, 0, 1}});
    assert_false(brume_sizing_choose(&sizing, &placed, &other));
}

/* It has a knob of 20 cm on its front, and a slit of 20 cm between it and an annexe. */
static void a_large_building_keeps_its_details(void **state) {
    (void)state;
    skip_if_sanitized();
    test_shape shape = make_box((brume_vec3){{100, 10, 10}});
    const brume_vec3 knob = {{13.37F, 1.23F, 10.1F}}, knob_half_size = glms_vec3_fill(0.1F);
    add_box_at(&shape, knob, knob_half_size);
    add_box_at(&shape, (brume_vec3){{-41, 0, 11.2F}}, glms_vec3_one());
    const test_fields *fields = build_fields(shape, (field_recipe){0});
    assert_near(fields->voxel_m, 0.09, 0.02);
    assert_in_range(fields->bytes.count, 1, 4 << 20);
    assert_near(distance_m(fields, knob.x, knob.y, 10.2), 0, 0.05);
    assert_near(distance_m(fields, knob.x, knob.y, 10.5), 0.3, 0.05);
    assert_near(distance_m(fields, knob.x + 1, knob.y, 10.2), 0.2, 0.05);
    assert_near(distance_m(fields, -41, 0, 10.1), 0.1, 0.05);
    assert_near(distance_m(fields, 50, 0, 13), 3, 0.2);
    assert_true(distance_m(fields, 0, 0, 0) < -5);
}

static void the_same_input_gives_the_same_bytes(void **state) {
    (void)state;
    brume_hash hashes[2];
    for (int round = 0; round < 2; round++) {
        test_shape shape = make_box(glms_vec3_fill(0.5F));
        add_soup(&shape, 30, 0.4F, &(uint64_t){6});
        hashes[round] =
            brume_hash_bytes(brume_writer_bytes(&build_fields(shape, (field_recipe){0})->bytes));
    }
    assert_true(brume_hash_equal(hashes[0], hashes[1]));
}

static void check_entries(const brume_field_data *field) {
    const uint32_t *counts = field->block_counts;
    for (uint32_t block = 0; block < counts[0] * counts[1] * counts[2]; block++) {
        assert_true(block < field->table_count);
        const bool is_page = field->table[block] & BRUME_FIELD_PAGE;
        const uint32_t first = is_page ? field->table[block] & ~BRUME_FIELD_PAGE : block;
        for (uint32_t at = first; at < first + (is_page ? BRUME_FIELD_PAGE_ENTRIES : 1); at++)
            assert_true(at < field->table_count &&
                        field->table[at] >> BRUME_FIELD_LEVEL_BITS < field->brick_count);
    }
}

static void damaged_bytes_are_refused_or_harmless(void **state) {
    (void)state;
    const test_fields *built = build_fields(make_box(glms_vec3_one()), (field_recipe){0});
    const size_t size = built->bytes.count;
    const size_t head = (size_t)((const uint8_t *)built->items->bricks - built->bytes.items) + 4;
    uint8_t *bytes = brume_duplicate(built->bytes.items, size, 1);
    brume_field_data fields[BRUME_MAX_FIELDS_A_SOURCE];
    uint32_t count, refused_count = 0;
    brume_error error;
    for (size_t cut = 0; cut < size; cut += cut < head ? 1 : 997)
        assert_false(brume_fields_decode((brume_bytes){bytes, cut}, fields, &count, &error));
    for (size_t bit = 0; bit < 8 * head; bit += bit < 8 * 256 ? 1 : 29) {
        bytes[bit / 8] ^= 1U << bit % 8;
        if (brume_fields_decode((brume_bytes){bytes, size}, fields, &count, &error)) {
            check_entries(fields);
            assert_true(isfinite(brume_field_distance(fields, (brume_dvec3){{0.4, 0.5, 0.1}})));
        } else {
            assert_int_equal(error.code, BRUME_ERROR_CORRUPT);
            refused_count++;
        }
        bytes[bit / 8] ^= 1U << bit % 8;
    }
    assert_true(refused_count > 500);
    free(bytes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sphere_matches_its_formula),
        cmocka_unit_test(a_box_matches_its_formula_at_any_resolution),
        cmocka_unit_test(a_stretched_and_mirrored_cube_matches_the_baked_box),
        cmocka_unit_test(any_transform_leaves_little_stretch),
        cmocka_unit_test(small_copies_share_a_class_and_flat_ones_have_none),
        cmocka_unit_test(a_large_building_keeps_its_details),
        cmocka_unit_test(the_same_input_gives_the_same_bytes),
        cmocka_unit_test(damaged_bytes_are_refused_or_harmless),
    };
    return cmocka_run_group_tests(tests, NULL, NULL) | run_sign_tests() | run_soft_tests();
}
