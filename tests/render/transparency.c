/* Blended surfaces and glass: alone, in stacks, in fog, and as casters of shadows. */
#include "stage.h"

enum {
    MOST_LAYERS = 16
};

typedef struct layer {
    double color[3], opacity, z;
} layer;

static brume_id add_layer(layer pane) {
    return SQUARE(MATERIAL(.unlit = true, .alpha = BRUME_ALPHA_BLEND, .opacity = pane.opacity,
                           .literal = BRUME_FIELD_COLOR,
                           .color = {pane.color[0], pane.color[1], pane.color[2]}),
                  .position = {0, 0, pane.z}, .scale = {2, 2, 2});
}

/* From back to front, unevenly spaced. */
static void make_stack(layer *layers, int count, uint64_t *random) {
    for (int i = 0; i < count; i++) {
        for (int channel = 0; channel < 3; channel++)
            layers[i].color[channel] = random_unit(random);
        layers[i].opacity = 0.1 + 0.5 * random_unit(random);
        layers[i].z = 6 * (i + 0.7 * random_unit(random)) / count;
    }
}

static double blend_sorted(const layer *layers, int count, int channel, double behind) {
    for (int i = 0; i < count; i++)
        behind += layers[i].opacity * (layers[i].color[channel] - behind);
    return behind;
}

/* As a share of white, which no layer exceeds. */
static double stack_error(int count, uint32_t samples, uint64_t *random) {
    layer layers[MOST_LAYERS];
    brume_id panes[MOST_LAYERS];
    make_stack(layers, count, random);
    for (int i = 0; i < count; i++)
        panes[i] = add_layer(layers[i]);
    const brume_picture picture = shoot(samples);
    double worst = 0;
    for (int channel = 0; channel < 3; channel++)
        worst = worse_error(worst,
                            1 + picture.linear[4 * MIDDLE + channel] -
                                blend_sorted(layers, count, channel, 0.5),
                            1);
    for (int i = 0; i < count; i++)
        destroy(panes[i]);
    return worst;
}

static void test_one_lit_layer_is_exact(void **state) {
    (void)state;
    set_option("shadow_atlas_size", "512");
    set_sky(2);
    SUN(M_PI, 0, 0, -1);
    for (int i = 0; i < 4; i++) {
        const double opacity = 0.05 + 0.3 * i;
        const brume_id pane =
            SQUARE(MATTE(.alpha = BRUME_ALPHA_BLEND, .opacity = opacity, .color = {0.8, 0.5, 0.2}),
                   .scale = {2, 2, 2});
        const brume_picture picture = shoot(1);
        double worst = 0;
        for (size_t pixel = 0; pixel < SIDE * SIDE; pixel++) {
            worst = worse_error(worst, picture.linear[4 * pixel], 2 + opacity * (0.8 - 2));
            worst = worse_error(worst, picture.linear[4 * pixel + 2], 2 + opacity * (0.2 - 2));
            worst = worse_error(worst, picture.linear[4 * pixel + 3], opacity);
        }
        assert_error("one layer", worst, 1e-4);
        destroy(pane);
    }
}

static void test_stacks_are_close_to_sorted_blending(void **state) {
    (void)state;
    static const struct {
        const char *name;
        int count;
        double limit;
    } stacks[] = {{"2 layers", 2, 0.001},
                  {"3 layers", 3, 0.001},
                  {"4 layers", 4, 0.005},
                  {"8 layers", 8, 0.05},
                  {"16 layers", MOST_LAYERS, 0.05}};
    uint64_t random = 11;
    set_sky(0.5);
    for (size_t i = 0; i < BRUME_COUNT(stacks); i++) {
        double worst = 0;
        for (int trial = 0; trial < 6; trial++)
            worst = worse_error(worst, 1 + stack_error(stacks[i].count, 1, &random), 1);
        assert_error(stacks[i].name, worst, stacks[i].limit);
    }
}

/* The other panes show only in a corner, but stretch the range of depths that the moments must
 * cover. */
static void test_stacks_stay_close_among_near_and_distant_panes(void **state) {
    (void)state;
    const brume_material veil = MATTE(.alpha = BRUME_ALPHA_BLEND, .opacity = 0.3);
    SQUARE(veil, .position = {1.95, 1.95, 9.7});
    SQUARE(veil, .position = {1.95, 1.95, -200});
    set_sky(0.5);
    uint64_t random = 13;
    double worst = 0;
    for (int count = 2; count <= MOST_LAYERS; count++)
        worst = worse_error(worst, 1 + stack_error(count, 1, &random), 1);
    assert_error("among other panes", worst, 0.05);
}

static void test_panes_outside_the_view_cost_no_accuracy(void **state) {
    (void)state;
    const brume_material veil = MATTE(.alpha = BRUME_ALPHA_BLEND, .opacity = 0.3);
    LOOK(.position = {0, 0, 10}, .fov = 10);
    for (int i = 0; i < 6; i++)
        SQUARE(MATERIAL(.unlit = true, .alpha = BRUME_ALPHA_BLEND, .opacity = 0.5,
                        .color = {i % 2, 1, i % 3 == 0}),
               .position = {0, 0, 0.02 * i});
    float *alone = copy_linear(shoot(1));
    SQUARE(veil, .position = {0, 1.5, 9.7});
    SQUARE(veil, .position = {-25, 0, -200});
    MUST(brume_view_cut(context, view));
    assert_near(difference(shoot(1), 1, alone), 0, 1e-6);
    free(alone);
}

static void test_a_deep_stack_is_as_close_in_real_time(void **state) {
    (void)state;
    uint64_t random = 12;
    set_sky(0.5);
    assert_error("8 layers in real time", stack_error(8, 0, &random), 0.05);
}

/* The panes cut through each other, so no order of them is right. */
static float *shoot_crossing_panes(int stride) {
    enum {
        COUNT = 7
    };
    layer layers[COUNT];
    brume_id panes[COUNT];
    uint64_t random = 4;
    make_stack(layers, COUNT, &random);
    for (int i = 0; i < COUNT; i++) {
        const int chosen = i * stride % COUNT;
        panes[i] = add_layer(layers[chosen]);
        MUST(brume_object_move(context, panes[i],
                               &AT(.rotation = {20.0 * chosen - 60, 50 - 15.0 * chosen})));
    }
    float *linear = copy_linear(shoot(1));
    for (int i = 0; i < COUNT; i++)
        destroy(panes[i]);
    return linear;
}

static void test_the_order_of_submission_changes_nothing(void **state) {
    (void)state;
    float *expected = shoot_crossing_panes(1);
    assert_true(expected[4 * MIDDLE + 3] > 0.8);
    for (int stride = 3; stride <= 6; stride += 3) {
        float *shuffled = shoot_crossing_panes(stride);
        for (size_t i = 0; i < 4 * SIDE * SIDE; i++)
            assert_near(shuffled[i], expected[i], 1e-6);
        free(shuffled);
    }
    free(expected);
}

/* The fog's near half glows red and its far half blue, so each colour tells of one side. */
static void test_panes_and_fog_hide_each_other(void **state) {
    (void)state;
    LIGHT(.kind = BRUME_LIGHT_SUN, .intensity = 4 * M_PI, .no_volume_shadows = true,
          .no_opaque_shadows = true);
    FOG(.density = 0.3, .albedo = {1, 0, 0}, .bounds_min = {-3, -3, 3}, .bounds_max = {3, 3, 5});
    FOG(.density = 0.3, .albedo = {0, 0, 1}, .bounds_min = {-3, -3, 1}, .bounds_max = {3, 3, 3});
    const double opacity = 0.7, half = exp(-0.6);
    static const char *const places[] = {"behind fog", "inside fog", "before fog"};
    for (int i = 0; i < 3; i++) {
        const brume_id pane = add_layer((layer){{0, 1, 0}, opacity, 3.0 * i});
        const float *pixel = &shoot(8).linear[4 * MIDDLE];
        double worst = worse_error(0, pixel[1], opacity * pow(half, 2 - i));
        worst = worse_error(worst, pixel[0], (1 - half) * (i == 2 ? 1 - opacity : 1));
        worst = worse_error(worst, pixel[2], half * (1 - half) * (i > 0 ? 1 - opacity : 1));
        assert_error(places[i], worst, 0.02);
        destroy(pane);
    }
}

static brume_material add_glass(void) {
    return MATERIAL(.transmission = 1, .color = {0.9, 0.5, 0.1}, .roughness = 0.01);
}

static void test_glass_tints_what_is_behind_it_and_reflects_the_rest(void **state) {
    (void)state;
    SQUARE(MATERIAL(.unlit = true), .scale = {2, 2, 2});
    SQUARE(add_glass(), .position = {0, 0, 1}, .scale = {2, 2, 2});
    const float *pixel = &shoot(1).linear[4 * MIDDLE];
    assert_near(pixel[0], 0.96 * 0.9, 1e-4);
    assert_near(pixel[2], 0.96 * 0.1, 1e-4);
    set_option("gi", "sky");
    set_sky(10);
    assert_near(shoot(1).linear[4 * MIDDLE + 2], 0.96 * 0.1 + 0.04 * 10, 0.01);
}

/* The panes are behind the camera: glass on the left, and a veil over the upper half. */
static void test_panes_cast_partial_and_tinted_shadows(void **state) {
    (void)state;
    set_option("shadow_atlas_size", "512");
    SQUARE(MATTE(), .position = {0});
    SQUARE(add_glass(), .position = {-1, 0, 11});
    SQUARE(MATTE(.alpha = BRUME_ALPHA_BLEND, .opacity = 0.3), .position = {0, 1, 12});
    SUN(M_PI, 0, 0, -1);
    for (int traced = 0; traced < 2; traced++) {
        set_option("traced_lights", traced ? "1" : "0");
        const brume_picture picture = shoot(1);
        assert_near(red_at(picture, 0.5, -0.5), 1, 2e-3);
        assert_near(red_at(picture, 0.5, 0.5), 0.7, 2e-3);
        assert_near(red_at(picture, -0.5, -0.5), 0.96 * 0.9, 2e-3);
        assert_near(picture.linear[4 * pixel_at(-0.5, 0.5) + 2], 0.7 * 0.96 * 0.1, 2e-3);
    }
}

/* The sun slants, so the blocker's shadow falls on another part of each pane. */
static void test_each_layer_is_shadowed_at_its_own_depth(void **state) {
    (void)state;
    set_option("shadow_atlas_size", "1024");
    const brume_material veil = MATTE(.alpha = BRUME_ALPHA_BLEND, .opacity = 0.5);
    SQUARE(veil, .position = {0, 0, 1}, .scale = {3, 2, 2});
    SQUARE(veil, .position = {0, 0, 0}, .scale = {3, 2, 2});
    SQUARE(MATTE(), .position = {2.5, 0, 3}, .scale = {0.25, 2, 1});
    SUN(M_PI * sqrt(2), -1, 0, -1);
    const brume_picture picture = shoot(1);
    const double front = 0.5, back = 0.5 * 0.5 * 0.5;
    assert_near(red_at(picture, 0, 0), front + back, 2e-3);
    assert_near(red_at(picture, 0.5, 0), back, 2e-3);
    assert_near(red_at(picture, -0.5, 0), front, 2e-3);
}

int run_transparency_tests(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(test_one_lit_layer_is_exact),
        STAGE_TEST(test_stacks_are_close_to_sorted_blending),
        STAGE_TEST(test_stacks_stay_close_among_near_and_distant_panes),
        STAGE_TEST(test_panes_outside_the_view_cost_no_accuracy),
        STAGE_TEST(test_a_deep_stack_is_as_close_in_real_time),
        STAGE_TEST(test_the_order_of_submission_changes_nothing),
        STAGE_TEST(test_panes_and_fog_hide_each_other),
        STAGE_TEST(test_glass_tints_what_is_behind_it_and_reflects_the_rest),
        STAGE_TEST(test_panes_cast_partial_and_tinted_shadows),
        STAGE_TEST(test_each_layer_is_shadowed_at_its_own_depth),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
