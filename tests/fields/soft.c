/* The soft fields of masked, blended and two-sided surfaces. */
#include "fixture.h"

static const brume_field_slot MASKED = {BRUME_ROLE_MASKED, .alpha = 1, .cutoff = 0.5F};

static test_shape make_square(float side) {
    test_shape shape = {0};
    add_grid(&shape, glms_vec3_zero(), (brume_vec3){.x = side}, (brume_vec3){.y = side}, 1);
    return shape;
}

/* The texture repeats each metre, and its first `kept` of 32 columns are opaque. */
static const test_fields *build_masked(test_shape shape, int kept, field_recipe recipe) {
    uint8_t rgba[4][32][4] = {0};
    for (int texel = 0; texel < 4 * 32; texel++)
        rgba[texel / 32][texel % 32][3] = texel % 32 < kept ? 255 : 0;
    brume_writer bytes = {0};
    brume_texture_data texture;
    brume_error error;
    const brume_texture_source source = {.width = 32, .height = 4, .rgba = &rgba[0][0][0]};
    assert_succeeds(brume_texture_encode(&source, &bytes, &error), error);
    assert_succeeds(brume_texture_decode(&(brume_reader){.bytes = brume_writer_bytes(&bytes)},
                                         &texture, &error),
                    error);
    recipe.slot = MASKED;
    recipe.texture = &texture;
    const test_fields *fields = build_fields(shape, recipe);
    free(bytes.items);
    return fields;
}

static void only_what_the_mask_keeps_is_there(void **state) {
    (void)state;
    const test_fields *fields = build_masked(make_square(1), 16, (field_recipe){0});
    assert_int_equal(fields->count, 1);
    assert_near(distance_m(fields, 0.25, 0.5, 0), 0, 0.5 * fields->voxel_m);
    assert_near(distance_m(fields, 0.25, 0.5, -0.1), 0.1, fields->voxel_m);
    assert_near(distance_m(fields, 0.62, 0.5, 0), 0.12, 1.5 * fields->voxel_m);
    assert_near(fields->items->opacity, 0.8, 0.15);
    assert_int_equal(build_masked(make_square(1), 0, (field_recipe){0})->count, 0);
}

static void a_wire_fence_stops_its_share(void **state) {
    (void)state;
    const brume_affine shrink = {{{0.02}, {0, 0.02}, {0, 0, 0.02}}};
    const test_fields *fields =
        build_masked(make_square(50), 3, (field_recipe){.world_from_mesh = &shrink});
    assert_near(fields->items->opacity, 3.0 / 32, 0.03);
    assert_near(distance_m(fields, 0.5, 0.5, 0), 0, fields->voxel_m);
}

static void dense_foliage_stops_nearly_all(void **state) {
    (void)state;
    test_shape shape = {0};
    add_soup(&shape, 600, 0.6F, &(uint64_t){1});
    const field_recipe recipe = {.resolution = 0.5,
                                 .slot = {BRUME_ROLE_MASKED, .is_two_sided = true, .alpha = 1}};
    assert_in_range(100 * build_fields(shape, recipe)->items->opacity, 65, 99);
}

static void a_blended_sheet_stops_its_alpha(void **state) {
    (void)state;
    const field_recipe recipe = {.slot = {BRUME_ROLE_BLENDED, .alpha = 0.5F}};
    assert_near(build_fields(make_square(1), recipe)->items->opacity, 0.45, 0.06);
}

static void a_mask_that_keeps_all_is_solid_unless_two_sided(void **state) {
    (void)state;
    for (int is_two_sided = 0; is_two_sided < 2; is_two_sided++) {
        test_shape shape = {0};
        add_cube(&shape, 1);
        field_recipe recipe = {.resolution = 0.5, .slot = MASKED};
        recipe.slot.is_two_sided = is_two_sided;
        const test_fields *fields = build_fields(shape, recipe);
        assert_near(distance_m(fields, 0.7, 0, 0), is_two_sided ? 0.3 : -0.3, fields->voxel_m);
        assert_int_equal(fields->items->opacity < 1, is_two_sided);
    }
}

int run_soft_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_what_the_mask_keeps_is_there),
        cmocka_unit_test(a_wire_fence_stops_its_share),
        cmocka_unit_test(dense_foliage_stops_nearly_all),
        cmocka_unit_test(a_blended_sheet_stops_its_alpha),
        cmocka_unit_test(a_mask_that_keeps_all_is_solid_unless_two_sided),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
