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
    SMOKE(.density = 1, .transform = {.position = {0.8, 0, 0}, .scale = {0.4, 2, 1}});
    SQUARE(MATTE(), .position = {1.5, 1, 30});
    SUN(M_PI, 0, 0, -1);
    const brume_picture picture = shoot(16);
    assert_near(red_at(picture, -0.25, 0), exp(-1), 0.02);
    assert_near(red_at(picture, -0.8, 0), 1, 1e-3);
    assert_near(red_at(picture, 0.8, 0.5), 0, 0);
    assert_near(red_at(picture, 0.8, -0.5), 0.8 / 4 * (1 - exp(-2)) / 2, 0.015);
}

int run_volume_shadow_tests(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(test_smoke_out_of_view_shadows_a_surface_from_every_light),
        STAGE_TEST(test_smoke_shadows_a_pane_from_every_light),
        STAGE_TEST(test_smoke_shadows_fog_from_every_light),
        STAGE_TEST(test_a_surface_inside_smoke_is_shadowed_by_what_lies_before_it),
        STAGE_TEST(test_volumes_far_apart_keep_their_shadows),
        STAGE_TEST(test_smoke_and_surfaces_shadow_each_other),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
