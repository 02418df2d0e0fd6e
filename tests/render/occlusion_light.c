/* What distance-field occlusion does to light, and its controls and views. */
#include "occlusion.h"
#include "sea.h"

static double middle_of(int channel) {
    return shoot_anew(1).linear[4 * MIDDLE + channel];
}

static void the_controls_shape_the_occlusion(void **state) {
    (void)state;
    use_fields();
    add_floor();
    add_roof(1, 1);
    look_at_floor(0, 0.01);
    const double open = middle_of(0);
    set_option("dfao_contrast", "2");
    assert_near(middle_of(0), open * open, 0.002);
    set_option("dfao_contrast", "1");
    set_option("dfao_minimum", "0.4");
    assert_near(middle_of(0), 0.4 + 0.6 * open, 0.002);
    set_option("dfao_minimum", "0");
    set_option("dfao_tint", "0,0.5,0");
    assert_near(middle_of(1), open + 0.5 * (1 - open), 0.002);
    set_option("dfao_global_field", "false");
    assert_near(middle_of(0), open, 0.03);
    set_option("dfao_distance", "0.9");
    assert_near(middle_of(0), 1, 0.002);
}

static void the_ground_colour_lights_a_wall_from_below(void **state) {
    (void)state;
    use_fields();
    SQUARE(MATTE(), .scale = {2, 2, 2});
    set_option("dfao_ground", "0.6,0,0");
    assert_near(middle_of(0), 0.8, 0.03);
    assert_near(middle_of(1), 0.5, 0.01);
}

/* A wall stands at x = -0.1. */
static void add_wall(void) {
    BOX(MATTE(), .position = {-1.1, 0, 0}, .scale = {1, 8, 8});
}

static void the_bent_normal_leans_away_from_a_wall(void **state) {
    (void)state;
    use_fields();
    add_floor();
    add_wall();
    look_at_floor(0.1, 0.01);
    set_option("view", "bent_normals");
    const double x = 2 * pow(middle_of(0), 1 / 2.2) - 1, y = 2 * pow(middle_of(1), 1 / 2.2) - 1;
    /* Half a hemisphere's directions, weighed by their cosines, have the mean (4 / 3 pi, 2 / 3). */
    assert_near(atan2(x, y), atan(2 / M_PI), 0.08);
    set_option("view", "occlusion");
    assert_near(middle_of(0), 0.5, 0.04);
}

static void specular_cones_know_which_way_is_open(void **state) {
    (void)state;
    use_fields();
    SQUARE(MATERIAL(.metallic = 1, .roughness = 0.2), .rotation = {-90, 0, 0}, .scale = {9, 9, 9});
    add_wall();
    LOOK(.position = {1.3, 0.7, 0}, .target = {0.3, 0, 0}, .fov = 1);
    assert_near(middle_of(0), 0.5, 0.06);
    set_option("dfao_specular_cones", "true");
    assert_true(middle_of(0) < 0.05);
    LOOK(.position = {0, 0.5, 0}, .target = {0.3, 0, 0}, .fov = 1);
    assert_true(middle_of(0) > 0.9);
}

/* The roof is 2 m above what the camera sees, and hides 0.59 of the upper sky, or 0.83 of its
 * light on a level surface. */
static double share_under_roof(void) {
    use_fields();
    set_option("transparent", "true");
    LOOK(.position = {0, 0.6, 0}, .target = {0, 0, 0}, .up = {0, 0, -1}, .fov = 5);
    const double open = mean_red(shoot(2));
    add_roof(2, 4);
    return mean_red(shoot(2)) / open;
}

static void fog_is_occluded(void **state) {
    (void)state;
    FOG(.density = 0.2, .bounds_min = {-1, -0.4, -1}, .bounds_max = {1, 0.4, 1});
    assert_near(share_under_roof(), 1 - 0.59 / 2, 0.05);
}

static void smoke_is_occluded(void **state) {
    (void)state;
    SMOKE(.density = 0.2);
    assert_near(share_under_roof(), 1 - 0.59 / 2, 0.05);
}

static void a_see_through_surface_is_occluded(void **state) {
    (void)state;
    INSTANCE(MATTE(.alpha = BRUME_ALPHA_BLEND, .opacity = 0.5), .no_occlusion = true,
             .transform.rotation = {-90, 0, 0});
    assert_near(share_under_roof(), 1 - 0.83, 0.06);
}

static void water_is_occluded(void **state) {
    (void)state;
    WATER(.literal = FLAT | BRUME_WATER_SPECULAR, .scattering = {1, 1, 1});
    assert_near(share_under_roof(), 1 - 0.83, 0.06);
}

static void a_shadow_catcher_catches_occlusion(void **state) {
    (void)state;
    use_fields();
    INSTANCE(MATTE(), .matte = BRUME_MATTE_SHADOW_CATCHER, .transform.rotation = {-90, 0, 0});
    add_roof(1, 1);
    look_at_floor(0, 0.01);
    assert_near(middle_of(3), 0.554, 0.05);
}

static void the_views_of_fields_show_their_shapes(void **state) {
    (void)state;
    use_fields();
    BOX(MATTE(), .scale = {0.5, 0.5, 0.5});
    set_option("view", "mesh_fields");
    brume_picture picture = shoot(1);
    for (size_t pixel = 0; pixel < (size_t)SIDE * SIDE; pixel++)
        assert_true((picture.linear[4 * pixel] > 0) == (picture.depth[pixel] > 0));
    set_option("view", "global_field");
    LOOK(.position = {0, 0, 5});
    picture = shoot(1);
    assert_true(picture.linear[4 * MIDDLE] > 3 * picture.linear[4 * MIDDLE + 1]);
    assert_near(picture.linear[0], 0, 0);
    BOX(MATTE(), .position = {0, 0, -40}, .scale = {30, 30, 5});
    assert_true(shoot(1).linear[1] > 0.4);
}

int run_occlusion_light_tests(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(the_controls_shape_the_occlusion),
        STAGE_TEST(the_ground_colour_lights_a_wall_from_below),
        STAGE_TEST(the_bent_normal_leans_away_from_a_wall),
        STAGE_TEST(specular_cones_know_which_way_is_open),
        STAGE_TEST(fog_is_occluded),
        STAGE_TEST(smoke_is_occluded),
        STAGE_TEST(a_see_through_surface_is_occluded),
        STAGE_TEST(water_is_occluded),
        STAGE_TEST(a_shadow_catcher_catches_occlusion),
        STAGE_TEST(the_views_of_fields_show_their_shapes),
    };
    return cmocka_run_group_tests_name("occluded light", tests, NULL, NULL);
}
