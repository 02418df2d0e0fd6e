/* Smoke in its place among other smoke, panes, fog and thin things. */
#include "puffs.h"

enum {
    STEPS_A_METRE = 100
};

static const double smoke_per_m = 0.8, pane_opacity = 0.4, smoke_albedo[3] = {1, 0.5, 0},
                    fog_albedo[3] = {0, 0.5, 1};
/* Each shows in one channel. The smoke runs from -1 to 1, and the fog from -3 to 3. */
static const double pane_z[3] = {2, 0.3, -2};

static void add_panes_and_slab(void) {
    SMOKE(.density = smoke_per_m, .albedo = {smoke_albedo[0], smoke_albedo[1], smoke_albedo[2]},
          .transform = {.scale = {4, 4, 2}});
    for (int i = 0; i < 3; i++)
        SQUARE(MATERIAL(.unlit = true, .double_sided = true, .alpha = BRUME_ALPHA_BLEND,
                        .opacity = pane_opacity, .color = {i == 0, i == 1, i == 2}),
               .position = {0, 0, pane_z[i]}, .scale = {2, 2, 2});
}

/* `white_nits` is what a medium with an albedo of 1 would show if it were endless. */
static double walk_through(int side, int channel, double fog_per_m, double white_nits) {
    double nits = 0, passed = 1;
    for (int step = 3 * STEPS_A_METRE; step > -3 * STEPS_A_METRE; step--) {
        for (int pane = 0; pane < 3; pane++)
            if (lround(pane_z[pane] * STEPS_A_METRE) == (long)side * step) {
                nits += pane == channel ? passed * pane_opacity : 0;
                passed *= 1 - pane_opacity;
            }
        const double smoke = fabs(step - 0.5) < STEPS_A_METRE ? smoke_per_m : 0,
                     stopped = passed * -expm1(-(smoke + fog_per_m) / STEPS_A_METRE);
        nits += stopped * white_nits *
                (smoke * smoke_albedo[channel] + fog_per_m * fog_albedo[channel]) /
                fmax(smoke + fog_per_m, 1e-9);
        passed -= stopped;
    }
    return nits;
}

static double mean_of_channel(brume_picture picture, size_t channel) {
    double sum = 0;
    for (size_t i = 0; i < SIDE * SIDE; i++)
        sum += picture.linear[4 * i + channel];
    return sum / (SIDE * SIDE);
}

static double error_from_both_sides(double fog_per_m, double white_nits) {
    double worst = 0;
    for (int side = -1; side <= 1; side += 2) {
        LOOK(.projection = BRUME_PROJECTION_ORTHOGRAPHIC, .position = {0, 0, 10.0 * side},
             .height_m = 2);
        const brume_picture picture = shoot(4);
        for (int channel = 0; channel < 3; channel++)
            worst = worse_error(worst, mean_of_channel(picture, (size_t)channel),
                                walk_through(side, channel, fog_per_m, white_nits));
    }
    return worst;
}

/* In the dark only the panes show. Under the sun, the media outshine them. */
static void check_panes_and_media(double fog_per_m) {
    add_panes_and_slab();
    assert_error("panes", error_from_both_sides(fog_per_m, 0), 0.03);
    LIGHT(.kind = BRUME_LIGHT_SUN, .intensity = 40 * M_PI, .no_opaque_shadows = true,
          .no_volume_shadows = true);
    assert_error("media", error_from_both_sides(fog_per_m, 10), 0.03);
}

static void test_panes_lie_before_inside_and_behind_a_slab(void **state) {
    (void)state;
    check_panes_and_media(0);
}

static void test_panes_lie_in_smoke_inside_fog(void **state) {
    (void)state;
    FOG(.density = 0.15, .albedo = {fog_albedo[0], fog_albedo[1], fog_albedo[2]},
        .bounds_min = {-3, -3, -3}, .bounds_max = {3, 3, 3});
    check_panes_and_media(0.15);
}

static brume_picture shoot_in_order(cloud *smoke, const puff balls[2], int first) {
    while (smoke->count)
        destroy(smoke->volumes[--smoke->count]);
    add_puff(smoke, balls[first]);
    add_puff(smoke, balls[1 - first]);
    return shoot_anew(4);
}

/* Which is nearer changes at 0 and 180 degrees. A pop would leave one of its sides wrong. */
static void test_overlapping_puffs_look_right_from_all_around_in_either_order(void **state) {
    (void)state;
    static const double degrees[] = {-1, 1, 60, 90, 179, 181, 270};
    const puff balls[2] = {
        {.center = {{-0.3, 0, 0}}, .radius_m = 0.7, .density = 3, .albedo = {1, 0, 0}},
        {.center = {{0.3, 0, 0}}, .radius_m = 0.7, .density = 2, .albedo = {0, 0, 1}},
    };
    const brume_light_desc *sun = SIZED(light_desc, .kind = BRUME_LIGHT_SUN, .intensity = 10,
                                        .direction = {0, -1, 0}, .no_volume_shadows = true);
    add_light(sun);
    light_every_pixel();
    cloud smoke = {0};
    for (size_t i = 0; i < BRUME_COUNT(degrees); i++) {
        const brume_dvec3 eye = {
            {3 * sin(degrees[i] * M_PI / 180), 0, 3 * cos(degrees[i] * M_PI / 180)}};
        LOOK(.position = {eye.x, eye.y, eye.z});
        float *first = copy_linear(shoot_in_order(&smoke, balls, 0));
        const brume_picture picture = shoot_in_order(&smoke, balls, 1);
        assert_near(difference(picture, 1, first), 0, 1e-4);
        assert_error("orbit", scattering_error(picture, &smoke, sun, &eye), 0.03);
        free(first);
    }
}

static double mean_of_column(brume_picture picture, size_t column) {
    double sum = 0;
    for (size_t row = 0; row < SIDE; row++)
        sum += picture.linear[4 * (row * SIDE + column)];
    return sum / SIDE;
}

/* Each pole fills one column of pixels. With the sun behind the camera, light crosses the same
 * smoke on its way in and out. */
static void test_thin_poles_before_and_inside_smoke_leave_no_halo(void **state) {
    (void)state;
    const size_t before = 9, inside = 22;
    const brume_material black = MATERIAL(.unlit = true, .literal = BRUME_FIELD_COLOR);
    SQUARE(black, .position = {pixel_center(before).x, 0, 1}, .scale = {1.0 / SIDE, 2, 1});
    SQUARE(black, .position = {pixel_center(inside).x, 0, 0.25}, .scale = {1.0 / SIDE, 2, 1});
    SMOKE(.density = 3, .albedo = {1, 1, 1}, .transform = {.scale = {4, 4, 1}});
    LIGHT(.kind = BRUME_LIGHT_SUN, .intensity = 8 * M_PI, .direction = {0, 0, -1},
          .no_opaque_shadows = true);
    const brume_picture picture = shoot(16);
    const double open = mean_of_column(picture, 2);
    double halo = 0;
    for (size_t column = 0; column < SIDE; column++)
        if (column != before && column != inside)
            halo = worse_error(halo, mean_of_column(picture, column), open);
    assert_error("halo", halo, 0.01);
    assert_error("beside", worse_error(0, open, 1 - exp(-6)), 0.05);
    assert_error("inside", worse_error(0, mean_of_column(picture, inside), 1 - exp(-1.5)), 0.05);
    assert_near(mean_of_column(picture, before), 0, 0);
}

int run_volume_sorting_tests(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(test_panes_lie_before_inside_and_behind_a_slab),
        STAGE_TEST(test_panes_lie_in_smoke_inside_fog),
        STAGE_TEST(test_overlapping_puffs_look_right_from_all_around_in_either_order),
        STAGE_TEST(test_thin_poles_before_and_inside_smoke_leave_no_halo),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
