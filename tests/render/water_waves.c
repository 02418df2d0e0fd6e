/* The sea's shape, its coast and its controls. */
#include "sea.h"

#include "sea/settings.h"

static void look_from_above(double x, double span_m) {
    LOOK(.projection = BRUME_PROJECTION_ORTHOGRAPHIC, .height_m = span_m, .up = {0, 0, -1},
         .position = {x, 10, 0}, .target = {x, 0, 0});
}

static void add_daylight(void) {
    set_option("gi", "sky");
    set_option("shadow_atlas_size", "512");
    set_sky(100);
    SUN(1000, -0.5, -1, 0.2);
}

static void with_no_ground_it_is_open_ocean_to_the_horizon(void **state) {
    (void)state;
    add_daylight();
    WATER();
    LOOK(.position = {0, 5, 0}, .target = {100, 5, 0});
    const brume_picture picture = shoot(1);
    for (size_t pixel = 0; pixel < (size_t)SIDE * SIDE; pixel++) {
        const bool is_low = pixel_center(pixel).y < 0;
        assert_int_equal(picture.id[pixel], is_low ? BRUME_WATER_PIXEL_ID : 0);
        assert_true(picture.linear[4 * pixel + 2] > 0);
        assert_true((picture.depth[pixel] > 0) == is_low);
    }
}

/* The root mean square of the difference, over that of the heights. */
static double query_error(double x, double span_m) {
    look_from_above(x, span_m);
    const brume_picture picture = shoot(1);
    double errors = 0, heights = 0;
    for (size_t pixel = 0; pixel < (size_t)SIDE * SIDE; pixel += 23) {
        const brume_dvec3 offset = brume_dvec3_scale(pixel_center(pixel), span_m / 2);
        brume_water_point *point = SIZED(water_point);
        MUST(brume_scene_water_at(context, x + offset.x, -offset.y, point));
        errors += pow(10 - picture.depth[pixel] - point->height_m, 2);
        heights += pow(point->height_m, 2);
    }
    return sqrt(errors / heights);
}

static void the_query_finds_the_surface_that_is_drawn(void **state) {
    (void)state;
    WATER(.wave_height_m = 1, .wind_direction = 30);
    assert_error("The ocean's height", query_error(0, 6), 0.08);
    MUST(brume_scene_set_time(context, 1e6));
    assert_error("That after 1,000,000 s, 100 km away", query_error(1e5, 6), 0.08);
    add_bed(MATTE(), 0, 0.05);
    assert_error("That of surf", query_error(25, 6), 0.08);
}

static void a_frame_of_waves_and_foam_needs_none_before_it(void **state) {
    (void)state;
    add_daylight();
    look_from_above(0, 60);
    WATER(.wave_height_m = 2, .wind_speed = 20, .literal = BRUME_WATER_FOAM);
    MUST(brume_scene_set_time(context, 20));
    const double foamless = mean_red(shoot_anew(1));
    WATER(.wave_height_m = 2, .wind_speed = 20);
    float *alone = copy_linear(shoot_anew(1));
    assert_true(mean_red(shoot_anew(1)) > 1.1 * foamless);
    for (int frame = 3; frame >= 0; frame--) {
        MUST(brume_scene_set_time(context, 20 - 0.3 * frame));
        shoot(0);
    }
    assert_error("After other frames", difference(shoot_anew(1), 1, alone), 1e-3);
    free(alone);
}

static brume_picture shoot_shore(double level_m) {
    WATER(.level_m = level_m);
    LOOK(.position = {-6, level_m + 5, 3}, .target = {8, level_m, 0}, .fov = 60);
    const brume_id bed = add_bed(MATTE(.color = {0.6, 0.5, 0.3}), level_m, 0.05);
    const brume_picture picture = shoot_anew(1);
    destroy(bed);
    return picture;
}

static void a_shore_raised_by_five_metres_looks_the_same(void **state) {
    (void)state;
    add_daylight();
    float *low = copy_linear(shoot_shore(0));
    assert_error("Raised by 5 m", difference(shoot_shore(5), 1, low), 0.005);
    free(low);
}

/* The largest relative step between neighbours in a row, or in a column. */
static double largest_step(const float *values, size_t stride) {
    double largest = 0;
    for (size_t i = 1; i < SIDE; i++)
        largest = worse_error(largest, values[i * stride], values[(i - 1) * stride]);
    return largest;
}

static void a_gentle_beach_has_no_step_at_the_maps_edge_and_no_line_at_the_shore(void **state) {
    (void)state;
    add_daylight();
    add_bed(MATTE(.color = {0.6, 0.5, 0.3}), 0, 1.0 / 50);
    WATER(.literal = NO_FOAM | BRUME_WATER_CAUSTICS, .coast_min = {-20, -40},
          .coast_max = {30, 40});
    for (int x = 20; x <= 36; x += 4) {
        look_from_above(x, 4);
        assert_true(10 * largest_step(shoot(1).depth, 1) < 0.08);
    }
    /* The waterline is somewhere in these views, whose pixels are 25 cm wide. */
    size_t wet_count = 0;
    for (int x = -16; x <= 8; x += 8) {
        look_from_above(x, 8);
        const brume_picture picture = shoot(1);
        assert_error("A step at the shore", largest_step(picture.linear, 4), 0.1);
        wet_count += picture.id[0] == BRUME_WATER_PIXEL_ID;
    }
    assert_in_range(wet_count, 1, 3);
}

static void waves_leave_wet_sand(void **state) {
    (void)state;
    add_daylight();
    add_bed(MATTE(.color = {0.5, 0.5, 0.5}), 0, 0.05);
    look_from_above(-6, 24);
    WATER();
    const brume_picture picture = shoot(1);
    size_t last_bare = 0;
    while (picture.id[last_bare + 1] != BRUME_WATER_PIXEL_ID)
        last_bare++;
    assert_near(picture.albedo[0], 0.5, 0.01);
    assert_true(picture.albedo[3 * last_bare] < 0.4);
}

/* Some only matter together with another, so they all start away from their defaults. */
static void every_control_of_water_changes_the_picture(void **state) {
    (void)state;
    add_daylight();
    add_bed(MATTE(.color = {0.6, 0.5, 0.3}), 0, 0.1);
    BOX(MATTE(.color = {0.8, 0.1, 0.1}), .position = {9, 0, -1});
    LOOK(.position = {-2, 2, 0}, .target = {4, 0, 0}, .fov = 50);
    const brume_water_desc start =
        *SIZED(water_desc, .wave_height_m = 0.3, .wind_speed = 5, .tint = {0.8, 0.7, 0.6},
               .opacity = 0.2, .specular_facing = 0.5, .specular_horizon = 0.3,
               .horizon_distance_m = 20, .shore_distance_m = 30, .shore_depth_m = 2,
               .shore_absorption = {1, 1, 2}, .shore_scattering = {0.5, 0.5, 0.5});
    MUST(brume_scene_set_water(context, &start));
    float *before = copy_linear(shoot_anew(1));
    for (const brume_water_row *row = brume_water_rows; row->key; row++) {
        brume_water_desc changed = start;
        double *values = brume_water_values(&changed, row);
        for (size_t i = 0; i < row->count; i++)
            values[i] = row->least == 1 ? 1.6 : 0.4;
        if (values == &changed.color_distance_m)
            continue;
        MUST(brume_scene_set_water(context, &changed));
        if (!(difference(shoot_anew(1), 1, before) > 1e-4))
            fail_msg("%s does nothing", row->key);
    }
    free(before);
}

int run_water_wave_tests(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(with_no_ground_it_is_open_ocean_to_the_horizon),
        STAGE_TEST(the_query_finds_the_surface_that_is_drawn),
        STAGE_TEST(a_frame_of_waves_and_foam_needs_none_before_it),
        STAGE_TEST(a_shore_raised_by_five_metres_looks_the_same),
        STAGE_TEST(a_gentle_beach_has_no_step_at_the_maps_edge_and_no_line_at_the_shore),
        STAGE_TEST(waves_leave_wet_sand),
        STAGE_TEST(every_control_of_water_changes_the_picture),
    };
    return cmocka_run_group_tests_name("water waves", tests, NULL, NULL);
}
