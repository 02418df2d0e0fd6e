/* The shadows that smoke casts on everything else. */
#include "puffs.h"

enum {
    FOG_STEPS = 16
};

static const double fog_per_m = 0.1;

static const brume_light_desc lights[] = {
    {.label = "sun", .kind = BRUME_LIGHT_SUN, .intensity = 3, .direction = {0.05, 0, -1}},
    {.label = "spot",
     .kind = BRUME_LIGHT_SPOT,
     .intensity = 200,
     .position = {0.2, 0, 9},
     .direction = {0, 0, -1},
     .inner_angle = 15,
     .outer_angle = 20},
    {.label = "point", .intensity = 200, .position = {0, -0.3, 8}},
    {.label = "point inside", .intensity = 200, .position = {0.4, 0.2, 3.2}},
};

typedef double receiver(const cloud *smoke, const brume_light_desc *light, brume_dvec3 place);

/* The smoke lies behind the camera. */
static void check_shadows(receiver *nits_at, double limit) {
    static float expected[SIDE * SIDE][4];
    cloud smoke = {0};
    PUFF(&smoke, .center = {{0, 0, 3}}, .radius_m = 0.8, .density = 2);
    LOOK(.projection = BRUME_PROJECTION_ORTHOGRAPHIC, .position = {0, 0, 1.5}, .height_m = 2);
    set_option("volume_shadow_size", "128");
    for (size_t index = 0; index < BRUME_COUNT(lights); index++) {
        brume_light_desc desc = lights[index];
        desc.struct_size = sizeof desc;
        desc.no_opaque_shadows = true;
        const brume_id light = add_light(&desc);
        for (size_t i = 0; i < SIDE * SIDE; i++)
            expected[i][0] = expected[i][1] = expected[i][2] =
                (float)nits_at(&smoke, &desc, pixel_center(i));
        assert_error(desc.label, difference(shoot(4), 1, expected[0]), limit);
        destroy(light);
    }
}

static double on_surface(const cloud *smoke, const brume_light_desc *light, brume_dvec3 place) {
    brume_dvec3 to_light;
    const double lux = lux_through(smoke, light, place, &to_light);
    return lux * to_light.z / M_PI;
}

static double on_pane(const cloud *smoke, const brume_light_desc *light, brume_dvec3 place) {
    return 0.5 * on_surface(smoke, light, place);
}

/* It is a metre deep. */
static double in_fog(const cloud *smoke, const brume_light_desc *light, brume_dvec3 place) {
    double nits = 0;
    for (int i = 0; i < FOG_STEPS; i++) {
        const double depth_m = (i + 0.5) / FOG_STEPS;
        brume_dvec3 to_light;
        const double lux = lux_through(smoke, light, POINT(place.x, place.y, -depth_m), &to_light);
        nits += lux * exp(-fog_per_m * depth_m * (1 + 1 / to_light.z));
    }
    return nits * fog_per_m / FOG_STEPS / (4 * M_PI);
}

static void test_smoke_out_of_view_shadows_a_surface_from_every_light(void **state) {
    (void)state;
    SQUARE(MATTE(), .position = {0});
    check_shadows(on_surface, 0.02);
}

static void test_smoke_shadows_a_pane_from_every_light(void **state) {
    (void)state;
    SQUARE(MATTE(.alpha = BRUME_ALPHA_BLEND, .opacity = 0.5), .position = {0});
    check_shadows(on_pane, 0.02);
}

static void test_smoke_shadows_fog_from_every_light(void **state) {
    (void)state;
    set_option("fog_tile_size", "2");
    FOG(.density = fog_per_m, .albedo = {1, 1, 1}, .bounds_min = {-3, -3, -1},
        .bounds_max = {3, 3, 0});
    check_shadows(in_fog, 0.03);
}

static void test_a_surface_inside_smoke_is_shadowed_by_what_lies_before_it(void **state) {
    (void)state;
    static float expected[SIDE * SIDE][4];
    const brume_light_desc *sun = SIZED(light_desc, .kind = BRUME_LIGHT_SUN, .intensity = 3,
                                        .direction = {0.5, 0, -1}, .no_opaque_shadows = true);
    cloud smoke = {0};
    PUFF(&smoke, .center = {{0, 0, -0.3}}, .radius_m = 1.3, .density = 1.5);
    SQUARE(MATTE(), .position = {0});
    add_light(sun);
    for (size_t i = 0; i < SIDE * SIDE; i++) {
        const sight line = {sight_of(NULL, i).from, pixel_center(i)};
        expected[i][0] = expected[i][1] = expected[i][2] =
            (float)(on_surface(&smoke, sun, line.to) * exp(-optical_depth(&smoke, line)));
    }
    assert_error("surface inside", difference(shoot(4), 1, expected[0]), 0.04);
}

/* One map of them all would have less than a texel for each. */
static void test_volumes_far_apart_keep_their_shadows(void **state) {
    (void)state;
    cloud smoke = {0};
    for (int i = 0; i < 4; i++)
        PUFF(&smoke, .center = {{i & 1 ? 500 : 0, i & 2 ? 500 : 0, 12}}, .radius_m = 0.8,
             .density = 1);
    set_option("volume_shadow_size", "64");
    SQUARE(MATTE(), .position = {0});
    SUN(M_PI, 0, 0, -1);
    const brume_picture picture = shoot(4);
    for (size_t i = pixel_at(-0.99, 0); i <= pixel_at(0.99, 0); i++) {
        const brume_dvec3 place = pixel_center(i);
        assert_near(picture.linear[4 * i],
                    exp(-optical_depth(&smoke, (sight){place, POINT(place.x, place.y, 20)})), 0.02);
    }
}

static void test_smoke_and_surfaces_shadow_each_other(void **state) {
    (void)state;
    SMOKE(.density = 1, .transform = {.position = {0, 0, 20}});
    SQUARE(MATTE(), .position = {-1});
    SMOKE(.density = 1, .albedo = {0.8, 0.8, 0.8},
          .transform = {.position = {0.8, 0, 0}, .scale = {0.4, 2, 1}});
    SQUARE(MATTE(), .position = {1.5, 1, 30});
    SUN(M_PI, 0, 0, -1);
    const brume_picture picture = shoot(16);
    assert_near(red_at(picture, -0.25, 0), exp(-1), 0.02);
    assert_near(red_at(picture, -0.8, 0), 1, 1e-3);
    assert_near(red_at(picture, 0.8, 0.5), 0, 0);
    assert_near(red_at(picture, 0.8, -0.5), 0.8 / 4 * (1 - exp(-2)) / 2, 0.004);
}

/* Serialised passes start with NaNs in the atlas, so one read beside a map would show. */
static void test_nothing_beside_a_map_is_read(void **state) {
    (void)state;
    set_option("volume_shadow_size", "32");
    SMOKE(.density = 1, .transform = {.rotation = {0, 0, 20}});
    SQUARE(MATTE(), .position = {0, 0, -1});
    SUN(M_PI, 0, 0, -1);
    LIGHT(.position = {0.1, 0, 4});
    LIGHT(.position = {0.1, 0.2, 0}, .intensity = 1);
    float *usual = copy_linear(shoot(16));
    set_option("serialize_passes", "true");
    assert_near(difference(shoot_anew(16), 1, usual), 0, 0);
    free(usual);
}

static size_t under_lamp(size_t lamp) {
    return (4 + 8 * (lamp / 4)) * SIDE + 4 + 8 * (lamp % 4);
}

/* Each lamp is above its own block, and does not reach the floor under the others. */
static void test_lamps_have_maps_of_their_own(void **state) {
    (void)state;
    const brume_grid block = add_block();
    set_option("volume_shadow_size", "32");
    LOOK(.projection = BRUME_PROJECTION_ORTHOGRAPHIC, .position = {0, 0, 0.05}, .height_m = 2,
         .near_m = 0.01);
    SQUARE(MATTE(), .position = {0});
    for (size_t i = 0; i < 16; i++) {
        const brume_dvec3 place = pixel_center(under_lamp(i));
        LIGHT(.position = {place.x, place.y, 0.3}, .range_m = 0.45, .no_opaque_shadows = true);
    }
    float *clear = copy_linear(shoot(4));
    for (size_t i = 0; i < 16; i++) {
        const brume_dvec3 place = pixel_center(under_lamp(i));
        VOLUME(.grid = block, .density = 1.0 + (double)i,
               .transform = {.position = {place.x, place.y, 0.15}, .scale = {0.2, 0.2, 0.1}});
    }
    const brume_picture picture = shoot_anew(4);
    double worst = 0;
    for (size_t i = 0; i < 16; i++)
        worst = worse_error(worst, picture.linear[4 * under_lamp(i)],
                            clear[4 * under_lamp(i)] * exp(-0.1 * (1.0 + (double)i)));
    assert_error("16 lamps", worst, 0.04);
    free(clear);
}

static void test_lamps_past_the_last_map_shine_through_with_a_warning(void **state) {
    (void)state;
    set_option("size", "8x8");
    set_option("volume_shadow_size", "32");
    set_option("volume_step_voxels", "16");
    SMOKE(.density = 50, .transform = {.position = {0, 0, 20}});
    SQUARE(MATTE(), .position = {0});
    for (int i = 0; i < 2050; i++)
        LIGHT(.position = {0, 0, 21}, .intensity = 21 * 21 * M_PI, .range_m = 1000,
              .no_opaque_shadows = true);
    assert_near(mean_red(shoot(1)), 9, 0.1);
    assert_contains(messages.text, "more than 2048 shadow maps");
}

int run_volume_shadow_tests(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(test_smoke_out_of_view_shadows_a_surface_from_every_light),
        STAGE_TEST(test_smoke_shadows_a_pane_from_every_light),
        STAGE_TEST(test_smoke_shadows_fog_from_every_light),
        STAGE_TEST(test_a_surface_inside_smoke_is_shadowed_by_what_lies_before_it),
        STAGE_TEST(test_volumes_far_apart_keep_their_shadows),
        STAGE_TEST(test_smoke_and_surfaces_shadow_each_other),
        STAGE_TEST(test_nothing_beside_a_map_is_read),
        STAGE_TEST(test_lamps_have_maps_of_their_own),
        STAGE_TEST(test_lamps_past_the_last_map_shine_through_with_a_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
