/* Water among the scene's surfaces and media. */
#include "sea.h"

static void look_from_above(void) {
    LOOK(.projection = BRUME_PROJECTION_ORTHOGRAPHIC, .height_m = 2, .up = {0, 0, -1},
         .position = {0, 10, 0});
}

static void a_red_pole_above_water_is_not_refracted(void **state) {
    (void)state;
    add_bed(MATERIAL(.unlit = true, .color = {0.5, 0.5, 0.5}), -2, 0);
    BOX(MATERIAL(.unlit = true, .color = {1, 0, 0}), .position = {0, 1.5, 0},
        .scale = {0.1, 1, 0.1});
    WATER(.literal = CLEAR | BRUME_WATER_SCENE_REFLECTION, .wave_height_m = 0.3, .refraction = 5);
    LOOK(.position = {0, 3, 3}, .target = {0, 1.5, 0}, .fov = 30);
    const brume_picture picture = shoot(1);
    size_t wet_count = 0;
    for (size_t pixel = 0; pixel < (size_t)SIDE * SIDE; pixel++) {
        if (picture.id[pixel] != BRUME_WATER_PIXEL_ID)
            continue;
        wet_count++;
        assert_near(picture.linear[4 * pixel] / picture.linear[4 * pixel + 1], 1, 1e-3);
    }
    assert_in_range(wet_count, SIDE * SIDE / 2, SIDE * SIDE - SIDE);
}

static void water_receives_the_shadows_of_roofs_and_smoke(void **state) {
    (void)state;
    SUN(1000, 1, -1, 0);
    WATER(.literal = FLAT, .absorption = {5, 5, 5}, .scattering = {5, 5, 5});
    look_from_above();
    const double open = mean_red(shoot(1));
    const brume_id roof = BOX(MATTE(), .position = {-5, 5, 0}, .scale = {3, 0.1, 3});
    assert_near(mean_red(shoot(1)) / open, 0, 0.01);
    destroy(roof);
    SMOKE(.density = 0.5, .transform = {.position = {-6, 6, 0}, .scale = {8, 1, 8}});
    assert_near(mean_red(shoot(2)) / open, exp(-0.5 * M_SQRT2), 0.03);
}

static void media_end_at_the_water_and_glass_lies_over_it(void **state) {
    (void)state;
    set_sky(100);
    WATER(.literal = FLAT);
    look_from_above();
    const double open = mean_red(shoot(1));
    const brume_id smoke = SMOKE(.density = 0.3, .transform.scale = {8, 4, 8});
    assert_near(shoot(2).transmittance[MIDDLE], exp(-0.3 * 2), 0.02);
    destroy(smoke);

    WATER(.literal = FLAT | BRUME_WATER_SCENE_REFLECTION);
    const brume_id fog = FOG(.density = 0.05, .bounds_min = {-9, -50, -9}, .bounds_max = {9, 8, 9});
    assert_near(mean_red(shoot(1)) / open, exp(-0.05 * 8), 0.02);
    destroy(fog);

    SQUARE(MATTE(.alpha = BRUME_ALPHA_BLEND, .opacity = 0.4), .position = {0, 1, 0},
           .rotation = {-90, 0, 0});
    assert_near(shoot(1).linear[4 * MIDDLE] / open, 0.6, 0.01);
}

/* A wall stands on the water at z = 0. At this angle water reflects about 35%. */
static double wall_over_its_reflection(double target_y) {
    LOOK(.position = {0, 1, 10}, .target = {0, target_y, 0}, .fov = 20);
    const brume_picture picture = shoot(1);
    return red_at(picture, 0, (-0.76 - target_y) / (10 * tan(M_PI / 18))) / 100;
}

static void rays_reflect_what_the_screen_cannot(void **state) {
    (void)state;
    WATER(.literal = FLAT | BRUME_WATER_SCATTERING);
    SQUARE(MATTE(.emission_nits = {100, 100, 100}), .position = {0, 1, 0});
    assert_near(wall_over_its_reflection(0), 0.35, 0.02);
    assert_near(wall_over_its_reflection(-2), 0.35, 0.02);
    set_option("traced_water", "false");
    assert_near(wall_over_its_reflection(0), 0.35, 0.02);
    assert_near(wall_over_its_reflection(-2), 0, 0.02);
}

static void one_ray_for_several_pixels_reflects_as_much(void **state) {
    (void)state;
    WATER(.literal = FLAT | BRUME_WATER_SCATTERING);
    SQUARE(MATTE(.emission_nits = {100, 100, 100}), .position = {0, 1, 0});
    LOOK(.position = {0, 1, 10}, .target = {0, -2, 0}, .fov = 20);
    float *full = copy_linear(shoot_settled(6));
    const double nits = mean_red(shoot_settled(6));
    for (int shift = 1; shift <= 2; shift++) {
        set_option("full_rate_rows", shift == 1 ? "16" : "0");
        const brume_picture picture = shoot_settled(6);
        assert_true(difference(picture, 1, full) > 0);
        assert_error("fewer rays", worse_error(0, mean_red(picture), nits), 0.04);
    }
    free(full);
}

static void water_reflects_smoke_and_fire(void **state) {
    (void)state;
    set_option("traced_water", "false");
    set_sky(100);
    WATER(.literal = FLAT | BRUME_WATER_SCATTERING);
    const double open = wall_over_its_reflection(-2);
    const brume_transform slab = {.position = {0, 2, 0}, .scale = {4, 4, 1}};
    const brume_id smoke = SMOKE(.density = 1, .transform = slab);
    assert_near(wall_over_its_reflection(-2) / open, exp(-1), 0.05);
    destroy(smoke);

    const float flames[8] = {1, 1, 1, 1, 1, 1, 1, 1};
    brume_grid fire;
    MUST(brume_grid_create(context,
                           SIZED(grid_desc, .counts = {2, 2, 2}, .flames = flames,
                                 .voxel_size = {1, 1, 1}, .origin = {-0.5, 0.5, -0.5}),
                           &fire));
    keep(fire.id);
    set_sky(0);
    add_smoke(SIZED(volume_desc, .grid = fire));
    const double reflected = wall_over_its_reflection(-2);
    LOOK(.position = {0, 0.76, 10}, .target = {0, 0.76, 0}, .fov = 20);
    assert_near(100 * reflected / shoot(1).linear[4 * MIDDLE], 0.35, 0.1);
}

static void lamps_glint_on_water_and_shine_under_it(void **state) {
    (void)state;
    WATER(.literal = FLAT | CLEAR, .absorption = {0.3, 0, 0}, .roughness = 0.3);
    look_from_above();
    const brume_id above =
        LIGHT(.position = {0, 3, 0}, .intensity = 900, .no_opaque_shadows = true);
    /* Head on, a GGX lobe peaks at F / (4 pi alpha^2). */
    assert_near(shoot(1).linear[4 * MIDDLE] / (100 * 0.0204 / (4 * M_PI * 0.0081)), 1, 0.06);
    destroy(above);
    add_bed(MATTE(.color = {0.5, 0.5, 0.5}), -2, 0);
    LIGHT(.position = {0, -1, 0}, .intensity = 100, .no_opaque_shadows = true);
    LIGHT(.kind = BRUME_LIGHT_SUN, .intensity = 0.01, .direction = {1, -0.1, 0},
          .no_opaque_shadows = true);
    const double expected = 100 * 0.5 / M_PI * exp(-0.3 * 3) * 0.98 / (1.333 * 1.333);
    assert_near(shoot(1).linear[4 * MIDDLE] / expected, 1, 0.03);
}

static void water_has_motion_vectors(void **state) {
    (void)state;
    WATER(.literal = FLAT);
    set_option("temporal_antialiasing", "false");
    brume_camera camera;
    brume_camera_desc desc =
        *SIZED(camera_desc, .position = {0, 4, 0}, .up = {0, 0, -1}, .fov = 90);
    MUST(brume_camera_create(context, &desc, &camera));
    MUST(brume_scene_set_camera(context, (brume_camera){keep(camera.id)}));
    shoot(0);
    desc.position[0] = desc.target[0] = 1;
    MUST(brume_camera_update(context, camera, &desc));
    const brume_picture picture = shoot(0);
    assert_near(picture.motion[2 * MIDDLE], SIDE / 8.0, 0.01);
    assert_near(picture.depth[MIDDLE], 4, 1e-3);
}

int run_water_scene_tests(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(a_red_pole_above_water_is_not_refracted),
        STAGE_TEST(water_receives_the_shadows_of_roofs_and_smoke),
        STAGE_TEST(media_end_at_the_water_and_glass_lies_over_it),
        STAGE_TEST(rays_reflect_what_the_screen_cannot),
        STAGE_TEST(one_ray_for_several_pixels_reflects_as_much),
        STAGE_TEST(water_reflects_smoke_and_fire),
        STAGE_TEST(lamps_glint_on_water_and_shine_under_it),
        STAGE_TEST(water_has_motion_vectors),
    };
    return cmocka_run_group_tests_name("water in a scene", tests, NULL, NULL);
}
