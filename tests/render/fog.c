/* Fog against closed forms, and against quadrature where there is none. */
#include "stage.h"

#include "world/fields.h"

enum {
    QUADRATURE_STEPS = 400,
    PIXEL_STRIDE = 37
};

static const brume_dvec3 eye = {{0, 0, 10}};

static const brume_fog_desc uniform_fog = {.density = 0.08, .sun_reach_m = 12};
static const brume_fog_desc height_fog = {
    .density = 0.15, .base_height_m = -1, .falloff_height_m = 3, .sun_reach_m = 12};
static const brume_fog_desc bounded_fog = {
    .density = 0.25, .bounds_min = {-6, -5, 2}, .bounds_max = {6, 5, 7}};

static const struct {
    const char *name;
    const brume_fog_desc *desc;
} kinds[] = {{"uniform", &uniform_fog}, {"height", &height_fog}, {"bounded", &bounded_fog}};

static brume_id add_tinted_fog(brume_fog_desc desc, double albedo, double anisotropy) {
    desc.struct_size = sizeof desc;
    desc.literal = BRUME_FIELD_ALBEDO;
    desc.albedo[0] = desc.albedo[1] = desc.albedo[2] = albedo;
    desc.anisotropy = anisotropy;
    return add_fog(&desc);
}

/* A perspective view of a wall at z = 0. */
static void face_wall(brume_material material) {
    LOOK(.position = {eye.x, eye.y, eye.z}, .fov = 40);
    SQUARE(material, .scale = {4, 4, 4});
}

static brume_dvec3 eye_to_wall(size_t pixel) {
    return brume_dvec3_subtract(brume_dvec3_scale(pixel_center(pixel), eye.z * tan(M_PI / 9)), eye);
}

static brume_dvec3 step_middle(brume_dvec3 from, brume_dvec3 way, int step, int count) {
    return brume_dvec3_add(from, brume_dvec3_scale(way, (step + 0.5) / count));
}

static double density_at(const brume_fog_desc *fog, brume_dvec3 point) {
    for (int axis = 0; axis < 3 && fog->bounds_max[0] > fog->bounds_min[0]; axis++)
        if (point.raw[axis] < fog->bounds_min[axis] || point.raw[axis] > fog->bounds_max[axis])
            return 0;
    const double above_m = fmax(point.y - fog->base_height_m, 0);
    return fog->density * (fog->falloff_height_m > 0 ? exp(-above_m / fog->falloff_height_m) : 1);
}

static double transmittance(const brume_fog_desc *fog, brume_dvec3 from, brume_dvec3 way) {
    double sum = 0;
    for (int i = 0; i < QUADRATURE_STEPS; i++)
        sum += density_at(fog, step_middle(from, way, i, QUADRATURE_STEPS));
    return exp(-sum * brume_dvec3_length(way) / QUADRATURE_STEPS);
}

static double phase(double cosine, double anisotropy) {
    const double squared = anisotropy * anisotropy;
    return (1 - squared) / (4 * M_PI * pow(1 + squared - 2 * anisotropy * cosine, 1.5));
}

/* For an albedo of 1. */
/* That of a spot with no inner angle. */
static double cone_share(const brume_light_desc *light, brume_dvec3 to_light) {
    if (light->kind != BRUME_LIGHT_SPOT)
        return 1;
    const double outer = cos(light->outer_angle * M_PI / 180);
    const double cosine = -brume_dvec3_dot(
        brume_dvec3_normalize(to_light), brume_dvec3_normalize(brume_dvec3_from(light->direction)));
    return pow(fmax(cosine - outer, 0) / (1 - outer), 2);
}

static double scattered_once(const brume_fog_desc *fog, double anisotropy,
                             const brume_light_desc *light, size_t pixel) {
    const brume_dvec3 way = eye_to_wall(pixel);
    const double step_m = brume_dvec3_length(way) / QUADRATURE_STEPS;
    const bool is_sun = light->kind == BRUME_LIGHT_SUN;
    const brume_dvec3 to_sun =
        is_sun ? brume_dvec3_scale(brume_dvec3_normalize(brume_dvec3_from(light->direction)),
                                   fog->sun_reach_m > 0 ? -fog->sun_reach_m : -20)
               : (brume_dvec3){0};
    double nits = 0, depth = 0;
    for (int i = 0; i < QUADRATURE_STEPS; i++) {
        const brume_dvec3 point = step_middle(eye, way, i, QUADRATURE_STEPS);
        const brume_dvec3 to_light =
            is_sun ? to_sun : brume_dvec3_subtract(brume_dvec3_from(light->position), point);
        const double own = density_at(fog, point) * step_m;
        const double lux = light->intensity * cone_share(light, to_light) *
                           transmittance(fog, point, to_light) /
                           (is_sun ? 1 : brume_dvec3_dot(to_light, to_light));
        const double cosine =
            brume_dvec3_dot(brume_dvec3_normalize(to_light), brume_dvec3_normalize(way));
        nits += exp(-depth - own / 2) * own * lux * phase(cosine, anisotropy);
        depth += own;
    }
    return nits;
}

static void test_fog_dims_by_beers_law(void **state) {
    (void)state;
    face_wall(MATERIAL(.unlit = true));
    for (size_t kind = 0; kind < BRUME_COUNT(kinds); kind++) {
        const brume_id fog = add_tinted_fog(*kinds[kind].desc, 0, 0);
        const brume_picture picture = shoot(1);
        double worst = 0;
        for (size_t i = 0; i < SIDE * SIDE; i++)
            worst = worse_error(worst, picture.linear[4 * i],
                                transmittance(kinds[kind].desc, eye, eye_to_wall(i)));
        assert_error(kinds[kind].name, worst, 1e-3);
        destroy(fog);
    }
}

static void test_overlapping_fogs_add_and_a_box_has_a_sharp_edge(void **state) {
    (void)state;
    SQUARE(MATERIAL(.unlit = true), .position = {0});
    FOG(.density = 0.05);
    FOG(.density = 0.3, .bounds_min = {0, -2, -5}, .bounds_max = {2, 2, 3});
    const brume_picture picture = shoot(1);
    assert_near(red_at(picture, -0.01, 0), exp(-0.5), 1e-4);
    assert_near(red_at(picture, 0.01, 0), exp(-0.5 - 0.9), 1e-4);
}

/* With the sun behind the camera, light crosses the same fog on its way in and out. */
static void test_a_sunlit_slab_has_its_closed_form(void **state) {
    (void)state;
    SUN(1000, 0, 0, -1);
    for (int i = 0; i < 3; i++) {
        const double depth = 0.1 * pow(5, i), anisotropy = 0.4 * (i - 1);
        const brume_id fog =
            FOG(.density = depth / 4, .albedo = {0.9, 0.5, 0.2}, .anisotropy = anisotropy,
                .bounds_min = {-2, -2, 0}, .bounds_max = {2, 2, 4});
        const double white = 1000 * phase(-1, anisotropy) * (1 - exp(-2 * depth)) / 2;
        const brume_picture picture = shoot(4);
        assert_error("slab",
                     worse_error(worse_error(0, picture.linear[4 * MIDDLE], 0.9 * white),
                                 picture.linear[4 * MIDDLE + 2], 0.2 * white),
                     0.02);
        destroy(fog);
    }
}

/* The picture's rim lies outside the outermost cells' centres, where their light is only held. */
static bool is_on_rim(size_t pixel) {
    return fmax(fabs(pixel_center(pixel).x), fabs(pixel_center(pixel).y)) > 0.9;
}

static void check_single_scattering(const brume_light_desc *light) {
    const double albedo = 0.7, anisotropy = 0.3;
    face_wall(MATERIAL(.unlit = true, .literal = BRUME_FIELD_COLOR));
    add_light(light);
    for (size_t kind = 0; kind < BRUME_COUNT(kinds); kind++) {
        const brume_id fog = add_tinted_fog(*kinds[kind].desc, albedo, anisotropy);
        const brume_picture picture = shoot(16);
        double worst = 0;
        for (size_t i = 0; i < SIDE * SIDE; i += PIXEL_STRIDE)
            if (!is_on_rim(i))
                worst =
                    worse_error(worst, picture.linear[4 * i],
                                albedo * scattered_once(kinds[kind].desc, anisotropy, light, i));
        assert_error(kinds[kind].name, worst, 0.02);
        destroy(fog);
    }
}

static void test_fog_scatters_a_sun_once(void **state) {
    (void)state;
    check_single_scattering(SIZED(light_desc, .kind = BRUME_LIGHT_SUN, .intensity = 100,
                                  .direction = {1, -2, 1}, .no_opaque_shadows = true));
}

static void test_fog_scatters_a_lamp_once(void **state) {
    (void)state;
    check_single_scattering(SIZED(light_desc, .position = {1, 4, 5}, .intensity = 100));
}

/* It is less than half as thick as a slice. */
static void test_a_thin_beam_is_smooth_in_one_sample(void **state) {
    (void)state;
    const brume_light_desc *beam =
        SIZED(light_desc, .kind = BRUME_LIGHT_SPOT, .position = {0, 12, 5.5},
              .direction = {0, -1, 0}, .outer_angle = 2.5, .intensity = 1e4, .range_m = 1e4);
    set_option("fog_slices", "8");
    set_option("fog_tile_size", "1");
    face_wall(MATERIAL(.unlit = true, .literal = BRUME_FIELD_COLOR));
    add_light(beam);
    const brume_fog_desc fog = {
        .density = 0.01, .bounds_min = {-20, -20, -8}, .bounds_max = {20, 20, 10}};
    add_tinted_fog(fog, 1, 0);
    const brume_picture picture = shoot(1);
    double worst = 0;
    for (size_t pixel = 4 * SIDE + SIDE / 2; pixel < (SIDE - 4) * SIDE; pixel += SIDE)
        worst = worse_error(worst, picture.linear[4 * pixel], scattered_once(&fog, 0, beam, pixel));
    assert_error("the beam's middle", worst, 0.1);
}

static void test_fog_dims_the_light_that_reaches_a_surface(void **state) {
    (void)state;
    const brume_dvec3 center = pixel_center(MIDDLE);
    SQUARE(MATTE(), .position = {0});
    FOG(.density = 0.1, .literal = BRUME_FIELD_ALBEDO, .sun_reach_m = 7);
    brume_id light = LIGHT(.position = {center.x, center.y, 3}, .intensity = 9 * M_PI);
    assert_error("lamp", worse_error(0, shoot(1).linear[4 * MIDDLE], exp(-0.3 - 1)), 1e-3);
    destroy(light);
    light = LIGHT(.position = {center.x, center.y, 3}, .intensity = 9 * M_PI,
                  .no_volume_shadows = true);
    assert_near(shoot(1).linear[4 * MIDDLE], exp(-1), 1e-3);
    destroy(light);
    SUN(M_PI, 0, 0, -1);
    assert_error("sun", worse_error(0, shoot(1).linear[4 * MIDDLE], exp(-0.7 - 1)), 1e-3);
}

/* The roof shades the far half of the fog, and the whole of its right half. */
static void test_surfaces_cast_shafts_into_fog(void **state) {
    (void)state;
    set_option("shadow_atlas_size", "1024");
    FOG(.density = 0.2, .bounds_min = {-2, -2, 0}, .bounds_max = {2, 2, 4});
    BOX(MATTE(), .position = {0, 3, 0}, .scale = {3, 0.1, 2});
    BOX(MATTE(), .position = {2, 3, 2}, .scale = {2, 0.1, 3});
    LIGHT(.kind = BRUME_LIGHT_SUN, .intensity = 4 * M_PI, .no_volume_shadows = true);
    const brume_picture picture = shoot(16);
    assert_error("shaft", worse_error(0, red_at(picture, -0.5, 0), 1 - exp(-0.4)), 0.02);
    assert_near(red_at(picture, 0.5, 0), 0, 1e-6);
}

static void test_white_fog_vanishes_in_a_uniform_sky(void **state) {
    (void)state;
    set_option("gi", "sky");
    set_sky(3);
    LOOK(.position = {0, 0, 10}, .fov = 40);
    FOG(.density = 0.1, .falloff_height_m = 2, .anisotropy = 0.5);
    FOG(.density = 2, .bounds_min = {-1, -1, -1}, .bounds_max = {1, 1, 1});
    const brume_picture picture = shoot(1);
    for (size_t i = 0; i < SIDE * SIDE; i++)
        assert_near(picture.linear[4 * i], 3, 0.01);
}

static void test_real_time_fog_settles_on_the_still(void **state) {
    (void)state;
    face_wall(MATTE(.color = {0.1, 0.1, 0.1}));
    FOG(.density = 0.1);
    LIGHT(.position = {1, 4, 5}, .no_opaque_shadows = true);
    float *expected = copy_linear(shoot(16));
    for (int frame = 0; frame < 15; frame++)
        shoot(0);
    assert_error("real time", difference(shoot(0), 1, expected), 0.02);
    free(expected);
}

int run_fog_tests(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(test_fog_dims_by_beers_law),
        STAGE_TEST(test_overlapping_fogs_add_and_a_box_has_a_sharp_edge),
        STAGE_TEST(test_a_sunlit_slab_has_its_closed_form),
        STAGE_TEST(test_fog_scatters_a_sun_once),
        STAGE_TEST(test_fog_scatters_a_lamp_once),
        STAGE_TEST(test_a_thin_beam_is_smooth_in_one_sample),
        STAGE_TEST(test_fog_dims_the_light_that_reaches_a_surface),
        STAGE_TEST(test_surfaces_cast_shafts_into_fog),
        STAGE_TEST(test_white_fog_vanishes_in_a_uniform_sky),
        STAGE_TEST(test_real_time_fog_settles_on_the_still),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
