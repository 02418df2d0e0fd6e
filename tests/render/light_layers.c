/* The emission and the light groups. */
#include "stage.h"

#include <stdio.h>

static void test_each_light_layer_holds_its_own_sources(void **state) {
    (void)state;
    set_option("gi", "sky");
    ENVIRONMENT(.color = {2, 2, 2}, .light_group = "dome");
    SUN(3 * BRUME_PI, 0, 0, -1);
    LIGHT(.kind = BRUME_LIGHT_SUN, .intensity = 5 * BRUME_PI, .direction = {0, 0, -1},
          .light_group = "key");
    const brume_material glowing = MATTE(.color = {0.5, 0.5, 0.5}, .emission_nits = {7});
    SQUARE(glowing, .position = {-1.25});
    INSTANCE(glowing, .transform = {.position = {1.25}}, .light_group = "key");
    const brume_picture picture = shoot_layers(2);
    const size_t left = pixel_at(-0.5, 0), right = pixel_at(0.5, 0);
    assert_int_equal(picture.light_group_count, 5);
    assert_near(group_red(picture, "dome", left), 1, 1e-3);
    assert_near(group_red(picture, "dome", MIDDLE), 2, 1e-3);
    assert_near(group_red(picture, "sky", MIDDLE), 0, 0);
    assert_near(group_red(picture, "lights", left), 1.5, 1e-3);
    assert_near(group_red(picture, "key", left), 2.5, 1e-3);
    assert_near(group_red(picture, "key", right), 2.5 + 7, 1e-3);
    assert_near(group_red(picture, "emitters", left), 7, 1e-3);
    assert_near(group_red(picture, "emitters", right), 0, 0);
    assert_near(picture.emission[3 * left], 7, 1e-3);
    assert_near(picture.emission[3 * right], 7, 1e-3);
    assert_near(picture.emission[3 * MIDDLE], 0, 0);
}

static void add_a_little_of_everything(void) {
    set_option("gi", "sky");
    set_option("traced_lights", "2");
    ENVIRONMENT(.atmosphere = true, .aerial_perspective = 100);
    LOOK(.position = {0, 1, 4});
    INSTANCE(MATTE(), .matte = BRUME_MATTE_SHADOW_CATCHER,
             .transform = {.position = {0, -1}, .rotation = {-90}, .scale = {3, 3, 3}});
    BOX(MATERIAL(.emission_nits = {900}), .position = {-0.7}, .scale = {0.3, 0.3, 0.3});
    SQUARE(MATERIAL(.transmission = 1, .emission_nits = {0, 500}), .position = {1, 0, 1},
           .scale = {0.5, 0.5, 1});
    SMOKE(.density = 2);
    FOG(.density = 0.05);
    for (int i = 0; i < 6; i++)
        LIGHT(.position = {i - 2.5, 1.5, 1}, .intensity = 3e4, .radius_m = 0.3,
              .light_group = i % 2 ? "odd" : NULL);
}

static void test_light_layers_add_up_and_leave_the_picture_alone(void **state) {
    (void)state;
    add_a_little_of_everything();
    float *plain = copy_linear(shoot(2));
    MUST(brume_view_cut(context, view));
    const brume_picture picture = shoot_layers(2);
    assert_near(difference(picture, 1, plain), 0, 0);
    double worst = 0;
    for (size_t i = 0; i < 3 * SIDE * SIDE; i++) {
        double sum = 0;
        for (uint32_t group = 0; group < picture.light_group_count; group++)
            sum += picture.light_groups[group][i];
        worst = worse_error(worst, sum, picture.linear[i / 3 * 4 + i % 3]);
    }
    assert_error("the sum of the light groups", worst, 1e-4);
    free(plain);
}

static void test_a_light_layer_lasts_while_something_names_it(void **state) {
    (void)state;
    brume_light lamps[BRUME_MAX_LIGHT_GROUPS - 3], refused;
    for (size_t i = 0; i < BRUME_COUNT(lamps); i++) {
        char name[16];
        snprintf(name, sizeof name, "lamp_%zu", i);
        lamps[i].id = LIGHT(.light_group = name);
    }
    const brume_light_desc *another = SIZED(light_desc, .light_group = "another");
    REFUSED(brume_light_create(context, another, &refused), BRUME_ERROR_LIMIT, "another");
    MUST(brume_light_update(context, lamps[5], another));
    for (size_t i = 0; i < 5; i++)
        destroy(lamps[i].id);
    const brume_picture picture = shoot_layers(1);
    assert_int_equal(picture.light_group_count, BRUME_MAX_LIGHT_GROUPS - 5);
    assert_string_equal(picture.light_group_names[3], "another");
}

static void test_light_layers_refuse_bad_names_and_real_time_frames(void **state) {
    (void)state;
    static const char *const names[] = {"", "a.b", "one_letter_more_than_fit"};
    for (size_t i = 0; i < BRUME_COUNT(names); i++)
        REFUSED(brume_light_create(context, SIZED(light_desc, .light_group = names[i]),
                                   &(brume_light){0}),
                BRUME_ERROR_ARGUMENT, "letters, digits");
    REFUSED(
        brume_view_render(context, view, SIZED(frame_desc, .outputs = BRUME_OUTPUT_LIGHT_GROUPS)),
        BRUME_ERROR_ARGUMENT, "samples");
}

int run_light_layer_tests(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(test_each_light_layer_holds_its_own_sources),
        STAGE_TEST(test_light_layers_add_up_and_leave_the_picture_alone),
        STAGE_TEST(test_a_light_layer_lasts_while_something_names_it),
        STAGE_TEST(test_light_layers_refuse_bad_names_and_real_time_frames),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
