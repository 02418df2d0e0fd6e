/* Lamps' shapes, projectors, switches and ranges, and the clusters that list them. */
#include "stage.h"

#include "world/fields.h"

enum {
    QUADRATURE_STEPS = 48
};

/* What the white floor shows of a lamp cut into points. A rectangle's points are Lambertian, and a
 * tube's shine alike in all directions. */
static double sum_over_lamp(const brume_light_desc *lamp, brume_dvec3 point) {
    const bool is_tube = lamp->kind == BRUME_LIGHT_TUBE;
    const brume_dvec3 forward = brume_dvec3_normalize(brume_dvec3_from(lamp->direction));
    const brume_dvec3 up = {{0, 1, 0}}, right = brume_dvec3_cross(forward, up);
    const int count = QUADRATURE_STEPS * QUADRATURE_STEPS,
              columns = is_tube ? count : QUADRATURE_STEPS;
    double sum = 0;
    for (int i = 0; i < count; i++) {
        const int row = i / columns;
        const double x = (i % columns + 0.5) / columns - 0.5,
                     y = (row + 0.5) / QUADRATURE_STEPS - 0.5;
        const brume_dvec3 offset = brume_dvec3_add(
            brume_dvec3_subtract(brume_dvec3_from(lamp->position), point),
            brume_dvec3_add(brume_dvec3_scale(right, x * (lamp->width_m + lamp->length_m)),
                            brume_dvec3_scale(up, y * lamp->height_m)));
        const double distance_m = brume_dvec3_length(offset);
        const double facing = is_tube ? 1 : fmax(-brume_dvec3_dot(forward, offset) / distance_m, 0);
        sum += facing * offset.z / pow(distance_m, 3);
    }
    return lamp->intensity * sum / count / M_PI;
}

static void check_shape(const char *name, const brume_light_desc *desc, double limit) {
    const brume_id lamp = add_light(desc);
    const brume_picture picture = shoot(1);
    double worst = 0;
    for (size_t i = 0; i < SIDE * SIDE; i += 5)
        worst = worse_error(worst, picture.linear[4 * i], sum_over_lamp(desc, pixel_center(i)));
    assert_error(name, worst, limit);
    destroy(lamp);
}

static void test_rectangles_and_tubes_are_the_sums_of_their_points(void **state) {
    (void)state;
    SQUARE(MATTE(), .position = {0});
    set_option("light_cutoff", "0");
    check_shape("rectangle",
                SIZED(light_desc, .kind = BRUME_LIGHT_RECTANGLE, .position = {0.2, 0, 0.5},
                      .direction = {0, 0, -1}, .width_m = 1.2, .height_m = 0.5, .intensity = 3),
                0.005);
    check_shape("tilted rectangle",
                SIZED(light_desc, .kind = BRUME_LIGHT_RECTANGLE, .position = {-1, 0, 1},
                      .direction = {1, 0, -1}, .width_m = 1, .height_m = 2, .intensity = 3),
                0.005);
    check_shape("tube",
                SIZED(light_desc, .kind = BRUME_LIGHT_TUBE, .position = {0, 0.1, 0.4},
                      .direction = {0, 0, -1}, .length_m = 1.5, .intensity = 3),
                0.005);
    LIGHT(.kind = BRUME_LIGHT_RECTANGLE, .position = {0, 0, 1}, .direction = {0, 0, 1});
    assert_near(mean_red(shoot(1)), 0, 0);
}

/* Red and green above, blue and white below. */
static brume_texture add_quarters(void) {
    static const uint8_t colors[4][4] = {
        {255, 0, 0, 255}, {0, 255, 0, 255}, {0, 0, 255, 255}, {255, 255, 255, 255}};
    uint8_t texels[32][32][4];
    for (size_t i = 0; i < sizeof texels; i++)
        texels[i / 128][i / 4 % 32][i % 4] = colors[2 * (i / 128 / 16) + i / 4 % 32 / 16][i % 4];
    return add_texture(SIZED(texture_desc, .width = 32, .height = 32, .rgba = texels[0][0]));
}

/* The lamps look the way that the camera does, so their pictures land upright. */
static void test_projectors_tint_each_kind_of_lamp(void **state) {
    (void)state;
    static const brume_light_kind kinds[] = {BRUME_LIGHT_SPOT, BRUME_LIGHT_RECTANGLE,
                                             BRUME_LIGHT_POINT, BRUME_LIGHT_TUBE};
    const brume_texture quarters = add_quarters();
    SQUARE(MATTE(), .position = {0});
    for (size_t i = 0; i < BRUME_COUNT(kinds); i++) {
        brume_light_desc *desc = SIZED(light_desc, .kind = kinds[i], .position = {0, 0, 1},
                                       .direction = {0, 0, -1}, .outer_angle = 40, .range_m = 100);
        const brume_light lamp = {add_light(desc)};
        float *plain = copy_linear(shoot(1));
        desc->projector = quarters;
        MUST(brume_light_update(context, lamp, desc));
        const brume_picture picture = shoot(1);
        for (size_t quarter = 0; quarter < 4; quarter++) {
            const size_t at = 4 * pixel_at(quarter % 2 ? 0.45 : -0.45, quarter / 2 ? -0.45 : 0.45);
            for (size_t channel = 0; channel < 3; channel++)
                assert_near(picture.linear[at + channel] / plain[at + channel],
                            quarter == 3 || quarter == channel, 0.01);
        }
        const bool is_panorama = kinds[i] == BRUME_LIGHT_POINT || kinds[i] == BRUME_LIGHT_TUBE;
        assert_int_equal(red_at(picture, 0.95, -0.5) > 0, is_panorama);
        free(plain);
        destroy(lamp.id);
    }
}

/* From left to right: a surface, fog and smoke, with 8 lamps so that the clusters sort them. */
static void test_a_lamp_can_ignore_surfaces_fog_or_volumes(void **state) {
    (void)state;
    static const float ones[8] = {1, 1, 1, 1, 1, 1, 1, 1};
    brume_grid grid;
    brume_volume volume;
    MUST(brume_grid_create(context,
                           SIZED(grid_desc, .counts = {2, 2, 2}, .values = ones,
                                 .voxel_size = {0.2, 0.2, 0.2}, .origin = {0.6, -0.1, -0.1}),
                           &grid));
    keep(grid.id);
    MUST(brume_volume_create(context, SIZED(volume_desc, .grid = grid, .density = 2), &volume));
    keep(volume.id);
    SQUARE(MATTE(), .position = {-0.7}, .scale = {0.2, 1, 1});
    FOG(.density = 1, .bounds_min = {-0.3, -1, -0.5}, .bounds_max = {0.3, 1, 0.5});
    for (int count = 1; count <= 8; count += 7)
        for (int ignored = 0; ignored < 3; ignored++) {
            brume_id lamps[8];
            for (int i = 0; i < count; i++)
                lamps[i] = LIGHT(.position = {0, 0.1 * i, 3}, .no_opaque_shadows = true,
                                 .ignores_surfaces = ignored == 0, .ignores_fog = ignored == 1,
                                 .ignores_volumes = ignored == 2);
            const brume_picture picture = shoot(1);
            for (int place = 0; place < 3; place++)
                assert_int_equal(red_at(picture, 0.7 * (place - 1), 0) > 1e-3, place != ignored);
            for (int i = 0; i < count; i++)
                destroy(lamps[i]);
        }
}

static void test_a_light_can_choose_its_instances_and_pass_through_others(void **state) {
    (void)state;
    brume_instance strips[4];
    for (int i = 0; i < 4; i++)
        strips[i].id = SQUARE(MATTE(), .position = {0.5 * i - 0.75}, .scale = {0.25, 1, 1});
    SQUARE(MATTE(), .position = {0, 1, 20});
    const brume_instance chosen[] = {strips[3], strips[1]};
    brume_light_desc *desc =
        SIZED(light_desc, .kind = BRUME_LIGHT_SUN, .direction = {0, 0, -1}, .intensity = M_PI,
              .only_instances = chosen, .only_instance_count = 2);
    const brume_light sun = {add_light(desc)};
    for (int pierces = 0; pierces < 2; pierces++) {
        desc->no_opaque_shadows = pierces;
        MUST(brume_light_update(context, sun, desc));
        const brume_picture picture = shoot(1);
        for (int i = 0; i < 4; i++) {
            assert_near(red_at(picture, 0.5 * i - 0.75, -0.5), i % 2, 1e-3);
            assert_near(red_at(picture, 0.5 * i - 0.75, 0.5), i % 2 && pierces, 1e-3);
        }
    }
}

/* The floor is 400 m wide, so that the lamp's light ends within the view. The sun is bright enough
 * that the meter asks for no more sensitivity than the fixed exposure has. */
static void test_a_derived_range_loses_less_than_the_cutoff(void **state) {
    (void)state;
    LOOK(.projection = BRUME_PROJECTION_ORTHOGRAPHIC, .position = {0, 0, 10}, .height_m = 400);
    SQUARE(MATTE(), .scale = {200, 200, 200});
    LIGHT(.position = {0, 0, 50}, .intensity = 2500 * M_PI, .no_opaque_shadows = true);
    SUN(20 * M_PI, 0, 0, -1);
    const double white_nits = 1.2 * 32, cutoff = 0.002;
    set_option("exposure", "5");
    set_option("light_cutoff", "0");
    float *endless = copy_linear(shoot(1));
    set_option("light_cutoff", "0.002");
    const brume_picture picture = shoot(1);
    double worst = 0;
    for (size_t i = 0; i < SIDE * SIDE; i++)
        worst = fmax(worst, fabsf(endless[4 * i] - picture.linear[4 * i]) / white_nits);
    assert_error("of white", worst, cutoff);
    assert_near(picture.linear[0], 20, 1e-4);
    assert_true(endless[0] > 20.004);
    free(endless);
}

static void test_a_derived_range_loses_nothing_at_the_metered_exposure(void **state) {
    (void)state;
    SQUARE(MATTE(), .position = {0});
    LIGHT(.position = {0.5, 0, 0.4}, .intensity = 1e-3);
    set_option("light_cutoff", "0");
    float *endless = copy_linear(shoot(1));
    set_option("light_cutoff", "0.0005");
    assert_error("metered", difference(shoot(1), 1, endless), 1e-3);
    free(endless);
}

static void add_random_lamp(uint64_t *random) {
    static const brume_light_kind kinds[] = {BRUME_LIGHT_POINT, BRUME_LIGHT_SPOT, BRUME_LIGHT_SPOT,
                                             BRUME_LIGHT_RECTANGLE, BRUME_LIGHT_TUBE};
    const brume_dvec3 at = brume_dvec3_scale(widen_point(random_point(random)), 7);
    const brume_dvec3 way = widen_point(random_point(random));
    brume_light_desc *desc = SIZED(light_desc, .position = {at.x, at.y, at.z},
                                   .direction = {way.x, way.y, way.z}, .no_opaque_shadows = true);
    desc->kind = kinds[(int)(5 * random_unit(random))];
    desc->outer_angle = 5 + 84 * random_unit(random);
    desc->range_m = 0.5 + 6 * pow(random_unit(random), 2);
    desc->ignores_fog = random_unit(random) < 0.3;
    desc->ignores_surfaces = random_unit(random) < 0.2;
    add_light(desc);
}

static void test_clusters_agree_with_brute_force(void **state) {
    (void)state;
    uint64_t random = 8;
    set_option("size", "100x70");
    set_option("fog_slices", "8");
    FOG(.density = 0.03);
    for (int scene = 0; scene < 4; scene++) {
        test_shape soup = {0};
        add_soup(&soup, 40, 0.8F, &random);
        add_shape(&soup,
                  MATERIAL(.double_sided = true, .opacity = 0.5,
                           .alpha = scene == 2 ? BRUME_ALPHA_BLEND : BRUME_ALPHA_OPAQUE),
                  AT(.scale = {6, 6, 6}));
        for (int i = 0; i < 50; i++)
            add_random_lamp(&random);
        LOOK(.projection = scene == 1 ? BRUME_PROJECTION_ORTHOGRAPHIC : 0,
             .position = {scene, 1, 14 - 3.0 * scene}, .fov = 40 + 25.0 * scene);
        set_option("light_clusters", "false");
        MUST(brume_view_cut(context, view));
        float *expected = copy_linear(shoot(1));
        set_option("light_clusters", "true");
        MUST(brume_view_cut(context, view));
        assert_error("clusters", difference(shoot(1), 1, expected), 1e-6);
        free(expected);
    }
}

/* Red and green lamps in a ring. Without them all, no pixel could have its colour. */
static void test_lots_among_faint_lamps_keep_their_light(void **state) {
    (void)state;
    const int count = 40;
    SQUARE(MATTE());
    double expected[2] = {0, 0};
    for (int i = 0; i < count; i++) {
        const double angle = 2 * M_PI * i / count, candela = 1 + i % 7;
        const brume_dvec3 place = {{2 * cos(angle), 2 * sin(angle), 1 + i % 3}};
        LIGHT(.intensity = candela, .color = {i % 2 == 0, i % 2, 0}, .range_m = 1000,
              .no_opaque_shadows = true, .position = {place.x, place.y, place.z});
        for (size_t pixel = 0; pixel < SIDE * SIDE; pixel++) {
            const double distance_m =
                brume_dvec3_length(brume_dvec3_subtract(place, pixel_center(pixel)));
            expected[i % 2] += candela * place.z / pow(distance_m, 3) / M_PI;
        }
    }
    set_option("exposure", "8");
    set_option("faint_light", "0");
    float *every_lamp = copy_linear(shoot_anew(0));
    set_option("faint_light", "0.03");
    /* One frame has too few pixels: the noise of its sum is as large as the tolerance. */
    const int frame_count = 32;
    double means[2] = {0, 0};
    for (int frame = 0; frame < frame_count; frame++) {
        char seed[16];
        snprintf(seed, sizeof seed, "%d", frame);
        set_option("seed", seed);
        const brume_picture picture = shoot_anew(0);
        assert_true(difference(picture, 1, every_lamp) > 0.01);
        for (size_t pixel = 0; pixel < SIDE * SIDE; pixel++)
            for (size_t channel = 0; channel < 2; channel++)
                means[channel] += picture.linear[4 * pixel + channel] / (double)frame_count;
    }
    for (size_t channel = 0; channel < 2; channel++)
        assert_error("faint lamps", worse_error(0, means[channel], expected[channel]), 0.02);
    free(every_lamp);
}

int run_lamp_tests(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(test_rectangles_and_tubes_are_the_sums_of_their_points),
        STAGE_TEST(test_projectors_tint_each_kind_of_lamp),
        STAGE_TEST(test_a_lamp_can_ignore_surfaces_fog_or_volumes),
        STAGE_TEST(test_a_light_can_choose_its_instances_and_pass_through_others),
        STAGE_TEST(test_a_derived_range_loses_less_than_the_cutoff),
        STAGE_TEST(test_a_derived_range_loses_nothing_at_the_metered_exposure),
        STAGE_TEST(test_clusters_agree_with_brute_force),
        STAGE_TEST(test_lots_among_faint_lamps_keep_their_light),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
