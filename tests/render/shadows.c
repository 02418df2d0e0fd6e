/* Shadow maps, against traced shadows and against maps that are drawn afresh. */
#include "stage.h"

#include <string.h>

static int begin_with_maps(void **state) {
    begin_stage(state);
    set_option("traced_lights", "0");
    set_option("shadow_atlas_size", "1024");
    return 0;
}

#define MAP_TEST(name) cmocka_unit_test_setup_teardown(name, begin_with_maps, end_stage)

static float *shoot_traced(void) {
    set_option("traced_lights", "64");
    float *traced = copy_linear(shoot(1));
    set_option("traced_lights", "0");
    return traced;
}

static double difference_from_traced(void) {
    float *traced = shoot_traced();
    const double error = difference(shoot(1), 1, traced);
    free(traced);
    return error;
}

/* Boxes at random on the floor z = 0, within `reach_m` of the origin. Returns the last. */
static brume_id scatter_boxes(int count, double reach_m, double size_m) {
    const brume_material white = MATTE();
    uint64_t random = 21;
    brume_id box = 0;
    for (int i = 0; i < count; i++) {
        const brume_dvec3 at = widen_point(random_point(&random));
        box = BOX(white, .position = {reach_m * at.x, reach_m * at.y, size_m},
                  .rotation = {0, 0, 90 * at.z}, .scale = {size_m, size_m, size_m * (2 + at.z)});
    }
    return box;
}

/* A sun, a spot with one map and a point with six, all from `from`. */
static brume_id add_hard_light(int kind, brume_dvec3 from) {
    static const brume_light_kind kinds[] = {BRUME_LIGHT_SUN, BRUME_LIGHT_SPOT, BRUME_LIGHT_POINT};
    return LIGHT(.kind = kinds[kind], .literal = BRUME_FIELD_ANGLE, .intensity = 3,
                 .position = {from.x, from.y, from.z}, .direction = {-from.x, -from.y, -from.z},
                 .inner_angle = 40, .outer_angle = 50, .range_m = 20);
}

/* Maps are hard, so only the ray can give the wide lamp its penumbra. */
static void test_one_ray_a_pixel_goes_to_the_brightest_lamp(void **state) {
    (void)state;
    SQUARE(MATTE());
    BOX(MATTE(), .position = {0.6, 0, 1}, .scale = {0.3, 0.3, 0.02});
    LIGHT(.intensity = 30, .position = {2, 0, 2}, .radius_m = 0.8);
    LIGHT(.intensity = 1, .position = {-2, 1, 2});
    LIGHT(.intensity = 1, .position = {-2, -1, 2});
    set_option("traced_lights", "8");
    set_option("shadow_ray_per_light", "true");
    float *traced = copy_linear(shoot_settled(8));
    set_option("shadow_ray_per_light", "false");
    const double error = difference(shoot_settled(8), 1, traced);
    set_option("traced_lights", "0");
    assert_true(error > 0);
    assert_error("one ray, over maps alone", error / difference(shoot_settled(8), 1, traced), 0.5);
    free(traced);
}

static const char *const light_names[] = {"sun", "spot", "point"};

static void test_maps_agree_with_rays(void **state) {
    (void)state;
    set_option("size", "96x64");
    LOOK(.position = {0, -4, 3}, .up = {0, 0, 1}, .fov = 50);
    SQUARE(MATTE(), .scale = {3, 3, 3});
    scatter_boxes(10, 2, 0.2);
    for (int kind = 0; kind < 3; kind++) {
        const brume_id light = add_hard_light(kind, (brume_dvec3){{1.5, 0.7, 1.6}});
        assert_error(light_names[kind], difference_from_traced(), 0.02);
        destroy(light);
    }
}

/* Nothing can shadow a lone floor or a lone box, down to light that grazes them by 4 degrees. */
static void test_lit_surfaces_have_no_acne(void **state) {
    (void)state;
    for (int i = 0; i < 12; i++) {
        const brume_id shape = i < 9 ? SQUARE(MATTE(), .scale = {2, 2, 2})
                                     : BOX(MATTE(), .rotation = {35, 20}, .scale = {0.6, 0.6, 0.6});
        const int slant = i / 3 % 3;
        const brume_id light = add_hard_light(i % 3, (brume_dvec3){{2, 1, 2.5 / pow(4, slant)}});
        assert_near(difference_from_traced(), 0, 2e-3);
        destroy(light);
        destroy(shape);
    }
}

/* The view is 16 cm wide, around the foot of a wall that has no thickness. */
static void test_a_shadow_starts_at_its_caster(void **state) {
    (void)state;
    LOOK(.projection = BRUME_PROJECTION_ORTHOGRAPHIC, .position = {0, 0, 2}, .height_m = 0.16);
    set_option("shadow_atlas_size", "4096");
    SQUARE(MATTE(), .position = {0});
    SQUARE(MATTE(), .position = {0, 0, 0.2}, .rotation = {0, 90}, .scale = {0.2, 0.5, 1});
    for (int kind = 0; kind < 3; kind++) {
        const brume_id light = add_hard_light(kind, (brume_dvec3){{0.8, 0.1, 0.8}});
        const brume_picture picture = shoot(1);
        const double lit = red_at(picture, 0.5, 0), centimetre = 1 / 8.0;
        assert_true(lit > 0.1);
        assert_near(red_at(picture, -0.7 * centimetre, 0), 0, 0.02 * lit);
        assert_near(red_at(picture, 0.7 * centimetre, 0), lit, 0.1 * lit);
        destroy(light);
    }
}

static bool draws_maps(void) {
    brume_stats *stats = SIZED(stats);
    MUST(brume_view_clear_stats(context, view));
    shoot(0);
    MUST(brume_view_stats(context, view, stats));
    for (uint32_t i = 0; i < stats->pass_count; i++)
        if (strstr(stats->pass_names[i], "shadow.maps"))
            return true;
    return false;
}

static void test_a_map_is_kept_until_something_in_range_moves(void **state) {
    (void)state;
    SQUARE(MATTE(), .scale = {20, 20, 20});
    const brume_id near = scatter_boxes(1, 0.5, 0.1), far = BOX(MATTE(), .position = {10});
    LIGHT(.position = {0, 0, 1}, .range_m = 3);
    shoot(0);
    assert_false(draws_maps());
    MUST(brume_object_move(context, far, &AT(.position = {11})));
    assert_false(draws_maps());
    MUST(brume_object_move(context, near, &AT(.scale = {0.1, 0.1, 0.1})));
    assert_true(draws_maps());
    assert_false(draws_maps());
}

/* A second view, which keeps no maps. Both draw every frame, so their noise stays in step. */
static brume_view add_forgetful_view(const char *shadow_distance) {
    const brume_view caching = view;
    set_option("shadow_distance", shadow_distance);
    MUST(brume_view_create(context, SIZED(view_desc, .width = SIDE, .height = SIDE), &view));
    set_option("gi", "none");
    set_option("traced_lights", "0");
    set_option("shadow_atlas_size", "1024");
    set_option("shadow_distance", shadow_distance);
    set_option("shadow_caching", "false");
    const brume_view forgetful = {keep(view.id)};
    view = caching;
    return forgetful;
}

/* Also checks that the picture has changed from `before`, which it then replaces. */
static void check_cache(brume_view forgetful, float before[4 * SIDE * SIDE]) {
    const brume_view caching = view;
    view = forgetful;
    const brume_picture fresh = shoot(1);
    view = caching;
    assert_near(difference(shoot(1), 1, fresh.linear), 0, 1e-4);
    assert_true(difference((brume_picture){.width = SIDE, .height = SIDE, .linear = before}, 1,
                           fresh.linear) > 1e-3);
    memcpy(before, fresh.linear, 4 * sizeof(float) * SIDE * SIDE);
}

static void test_cached_maps_follow_every_change(void **state) {
    (void)state;
    float before[4 * SIDE * SIDE] = {0};
    const brume_view forgetful = add_forgetful_view("25");
    SQUARE(MATTE(), .scale = {30, 30, 30});
    BOX(MATTE(), .position = {20, 20, 0}, .scale = {1, 1, 3});
    const brume_id box = scatter_boxes(4, 0.8, 0.1);
    add_hard_light(0, (brume_dvec3){{1, 1, 3}});
    const brume_id spot = add_hard_light(1, (brume_dvec3){{-1, 0, 1}});
    const brume_id point = add_hard_light(2, (brume_dvec3){{0, -1, 1}});
    check_cache(forgetful, before);
    for (int step = 0; step < 2; step++) {
        MUST(brume_object_move(context, box,
                               &AT(.position = {0.4 * step, 0, 0.3}, .scale = {0.2, 0.2, 0.2})));
        check_cache(forgetful, before);
    }
    MUST(brume_object_move(context, point, &AT(.position = {0.5, -0.8, 1})));
    check_cache(forgetful, before);
    destroy(box);
    check_cache(forgetful, before);
    const brume_material veil = MATTE(.alpha = BRUME_ALPHA_BLEND, .opacity = 0.5);
    SQUARE(veil, .position = {0, 0, 0.5}, .scale = {0.3, 0.3, 0.3});
    check_cache(forgetful, before);
    destroy(spot);
    add_hard_light(2, (brume_dvec3){{1, 0, 1}});
    check_cache(forgetful, before);
}

static void look_down(double x, double y, double z, double height_m) {
    LOOK(.projection = BRUME_PROJECTION_ORTHOGRAPHIC, .position = {x, y, z}, .target = {x, y, 0},
         .height_m = height_m);
}

/* The scrolling map is 16 m wide here, and holds nearly all of the view. The camera goes by single
 * pages, by several, and by more than the whole map. */
static void test_the_scrolling_map_equals_a_fresh_one(void **state) {
    (void)state;
    static const double stops[][2] = {{0, 0},     {0.9, 0}, {2, 1.3},  {-1, 4},
                                      {-6, -3.5}, {14, 12}, {11, 12.8}};
    float before[4 * SIDE * SIDE] = {0};
    const brume_view forgetful = add_forgetful_view("1");
    SQUARE(MATTE(), .scale = {200, 200, 200});
    scatter_boxes(100, 20, 0.7);
    add_hard_light(0, (brume_dvec3){{1, 0.5, 2}});
    for (size_t i = 0; i < BRUME_COUNT(stops); i++) {
        look_down(stops[i][0], stops[i][1], 3, 9);
        check_cache(forgetful, before);
    }
    assert_error("scrolled", difference_from_traced(), 0.02);
}

/* The camera moves by whole pixels, which are no whole number of the map's texels. */
static void test_shadows_hold_still_as_the_camera_moves(void **state) {
    (void)state;
    set_option("shadow_atlas_size", "512");
    SQUARE(MATTE(), .scale = {100, 100, 100});
    scatter_boxes(12, 1, 0.08);
    add_hard_light(0, (brume_dvec3){{1, 0.6, 1.5}});
    look_down(0, 0, 1, 2);
    float *first = copy_linear(shoot(1));
    size_t soft_count = 0;
    for (size_t shift = 1; shift < 12; shift += 2) {
        look_down(2.0 * (double)shift / SIDE, 0, 1, 2);
        const brume_picture picture = shoot(1);
        for (size_t i = 0; i < SIDE * SIDE; i++)
            if (i % SIDE + shift < SIDE) {
                assert_near(picture.linear[4 * i], first[4 * (i + shift)], 1e-3);
                soft_count += picture.linear[4 * i] > 0.1 && picture.linear[4 * i] < 0.6;
            }
    }
    assert_true(soft_count > 50);
    free(first);
}

/* The sun slants, so the higher the camera is, the farther along the maps lies what it sees. */
static void test_every_map_of_a_4_km_world_casts_shadows(void **state) {
    (void)state;
    static const double heights_m[] = {1, 6, 22, 150, 2000};
    double colors[BRUME_COUNT(heights_m)];
    set_option("shadow_atlas_size", "2048");
    SQUARE(MATTE(), .scale = {2000, 2000, 2000});
    add_hard_light(0, (brume_dvec3){{1, 0, 1}});
    for (size_t i = 0; i < BRUME_COUNT(heights_m); i++) {
        const double size_m = heights_m[i] / 10;
        const brume_id tower =
            BOX(MATTE(), .position = {1500, -1200, 0}, .scale = {size_m / 3, size_m / 2, size_m});
        look_down(1500, -1200, heights_m[i], 3 * size_m);
        assert_error("4 km", difference_from_traced(), 0.02);
        assert_near(red_at(shoot(1), -0.55, 0), 0, 1e-6);
        set_option("view", "cascades");
        colors[i] = red_at(shoot(1), 0, 0);
        set_option("view", "picture");
        for (size_t other = 0; other < i; other++)
            assert_true(fabs(colors[i] - colors[other]) > 1e-3);
        destroy(tower);
    }
}

/* The smallest atlas holds the six maps of 85 lamps. */
static void test_a_full_atlas_gives_a_warning(void **state) {
    (void)state;
    set_option("shadow_atlas_size", "512");
    SQUARE(MATTE(), .position = {0});
    SQUARE(MATTE(), .position = {0, 0, 11}, .scale = {2, 2, 2});
    for (int i = 0; i < 85; i++)
        LIGHT(.position = {0.001 * i, 0, 12}, .range_m = 20);
    assert_near(mean_red(shoot(1)), 0, 0);
    assert_null(strstr(messages.text, "shadow_atlas_size"));
    LIGHT(.position = {0, 0, 12}, .range_m = 20);
    assert_true(mean_red(shoot(1)) > 0);
    assert_contains(messages.text, "shadow_atlas_size");
}

int run_shadow_tests(void) {
    const struct CMUnitTest tests[] = {
        MAP_TEST(test_maps_agree_with_rays),
        MAP_TEST(test_one_ray_a_pixel_goes_to_the_brightest_lamp),
        MAP_TEST(test_lit_surfaces_have_no_acne),
        MAP_TEST(test_a_shadow_starts_at_its_caster),
        MAP_TEST(test_a_map_is_kept_until_something_in_range_moves),
        MAP_TEST(test_cached_maps_follow_every_change),
        MAP_TEST(test_the_scrolling_map_equals_a_fresh_one),
        MAP_TEST(test_shadows_hold_still_as_the_camera_moves),
        MAP_TEST(test_every_map_of_a_4_km_world_casts_shadows),
        MAP_TEST(test_a_full_atlas_gives_a_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
