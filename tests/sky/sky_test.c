/* Prefiltered skies against closed forms. */
#include "support/support.h"

#include "base/affine.h"
#include "base/half.h"
#include "format/sky.h"

#include <math.h>

enum {
    WIDTH = 256,
    HEIGHT = 128
};

static float source[HEIGHT][WIDTH][3];

static brume_dvec3 direction(double x, double y, uint32_t width, uint32_t height) {
    const double longitude = 2 * BRUME_PI * ((x + 0.5) / width - 0.5);
    const double polar = BRUME_PI * (y + 0.5) / height;
    return (brume_dvec3){{sin(polar) * cos(longitude), cos(polar), sin(polar) * sin(longitude)}};
}

typedef struct test_sky {
    brume_writer form;
    brume_sky_data data;
    size_t cleaned_count;
} test_sky;

static void decode(test_sky *sky) {
    brume_reader reader = {.bytes = brume_writer_bytes(&sky->form)};
    brume_error error;
    assert_succeeds(brume_sky_decode(&reader, &sky->data, &error), error);
}

static test_sky encode(const float *rgb, uint32_t width, uint32_t height) {
    test_sky sky = {0};
    brume_error error;
    assert_succeeds(brume_sky_encode(rgb, width, height, &sky.form, &sky.cleaned_count, &error),
                    error);
    decode(&sky);
    return sky;
}

static double nits(const test_sky *sky, brume_sky_map map, size_t x, size_t y, int channel) {
    return (double)sky->data.nits_per_unit *
           brume_half_to_float(map.texels[4 * (y * map.width + x) + channel]);
}

static void check_uniform(const test_sky *sky, const double color[3]) {
    brume_sky_map maps[2 + BRUME_SKY_SPECULAR_LEVELS] = {sky->data.radiance, sky->data.diffuse};
    for (int level = 0; level < BRUME_SKY_SPECULAR_LEVELS; level++)
        maps[2 + level] = sky->data.specular[level];
    for (const brume_sky_map *map = maps; map < maps + BRUME_COUNT(maps); map++)
        for (size_t texel = 0; texel < (size_t)map->width * map->height; texel++)
            for (int channel = 0; channel < 3; channel++)
                assert_near(nits(sky, *map, texel, 0, channel), color[channel],
                            color[channel] / 1000);
}

static void a_uniform_sky_stays_so_at_any_brightness(void **state) {
    (void)state;
    static const double scales[] = {0, 1e-9, 1e30};
    for (const double *scale = scales; scale < scales + BRUME_COUNT(scales); scale++) {
        const double color[3] = {*scale, 2 * *scale, 5 * *scale};
        const test_sky sky = encode((float[]){color[0], color[1], color[2]}, 1, 1);
        check_uniform(&sky, color);
        assert_near(sky.data.mean_nits, *scale * (0.2126 + 2 * 0.7152 + 5 * 0.0722), *scale / 1000);
        free(sky.form.items);
    }
}

/* The cosine lobe scales the first harmonic by 2/3. Each channel tests one axis. */
static void diffuse_light_from_a_gradient(void **state) {
    (void)state;
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++)
            for (int axis = 0; axis < 3; axis++)
                source[y][x][axis] = 1 + direction(x, y, WIDTH, HEIGHT).raw[axis];
    const test_sky sky = encode(**source, WIDTH, HEIGHT);
    const brume_sky_map map = sky.data.diffuse;
    for (uint32_t y = 0; y < map.height; y++)
        for (uint32_t x = 0; x < map.width; x++)
            for (int axis = 0; axis < 3; axis++)
                assert_near(nits(&sky, map, x, y, axis),
                            1 + direction(x, y, map.width, map.height).raw[axis] * 2 / 3, 0.002);
    free(sky.form.items);
}

static double ggx_lobe(double angle, double roughness) {
    const double alpha_squared = pow(roughness, 4);
    return fmax(cos(angle), 0) / pow(cos(angle / 2), 4) /
           pow(alpha_squared + pow(tan(angle / 2), 2), 2);
}

static double ggx_lobe_integral(double roughness) {
    const int step_count = 10000;
    const double step = BRUME_PI / 2 / step_count;
    double sum = 0;
    for (int index = 0; index < step_count; index++)
        sum += ggx_lobe((index + 0.5) * step, roughness) * sin((index + 0.5) * step);
    return 2 * BRUME_PI * step * sum;
}

/* The error over the sphere, as a share of the sun's light. */
static double lobe_error(const test_sky *sky, brume_sky_map map, brume_dvec3 to_sun, double sun_lux,
                         double roughness) {
    const double scale = sun_lux / ggx_lobe_integral(roughness);
    double error = 0;
    for (uint32_t y = 0; y < map.height; y++) {
        const double solid_angle = sin(BRUME_PI * (y + 0.5) / map.height) * 2 * BRUME_PI *
                                   BRUME_PI / (map.width * map.height);
        for (uint32_t x = 0; x < map.width; x++) {
            const double cosine = brume_dvec3_dot(direction(x, y, map.width, map.height), to_sun);
            const double expected = scale * ggx_lobe(acos(fmin(cosine, 1)), roughness);
            error += fabs(nits(sky, map, x, y, 1) - expected) * solid_angle;
        }
    }
    return error / sun_lux;
}

/* The lamp lies beside the seam, so its lobes wrap. A rival in red keeps it from being a sun. */
static void a_small_lamp_spreads_into_the_ggx_lobe(void **state) {
    (void)state;
    const int sun_x = 1;
    const int sun_y = 41;
    const double sun_nits = 1e9;
    for (size_t value = 0; value < (size_t)3 * WIDTH * HEIGHT; value++)
        source[value / 3 / WIDTH][value / 3 % WIDTH][value % 3] = 0;
    source[sun_y][sun_x][1] = source[sun_y][WIDTH / 2][0] = sun_nits;
    const brume_dvec3 to_sun = direction(sun_x, sun_y, WIDTH, HEIGHT);
    const double sun_lux =
        sun_nits * sqrt(1 - to_sun.y * to_sun.y) * 2 * BRUME_PI * BRUME_PI / (WIDTH * HEIGHT);
    const test_sky sky = encode(**source, WIDTH, HEIGHT);
    assert_near(nits(&sky, sky.data.radiance, sun_x, sun_y, 1) / sun_nits, 1, 0.001);
    assert_near(sky.data.mean_nits / ((0.2126 + 0.7152) * sun_lux / (4 * BRUME_PI)), 1, 0.001);
    assert_near(lobe_error(&sky, sky.data.diffuse, to_sun, sun_lux, 1), 0, 0.03);
    for (int level = 1; level < BRUME_SKY_SPECULAR_LEVELS; level++)
        assert_near(lobe_error(&sky, sky.data.specular[level], to_sun, sun_lux, level / 5.0), 0,
                    0.07);
    free(sky.form.items);
}

typedef struct disc {
    brume_dvec3 center;
    double degrees, nits;
} disc;

/* A sky that brightens upwards, with orange discs whose edges are antialiased. */
static test_sky encode_discs(const disc *discs, size_t count) {
    enum {
        STEPS = 4
    };
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++) {
            double added = 0;
            for (int step = 0; step < STEPS * STEPS; step++) {
                const int row = step / STEPS;
                const brume_dvec3 ray = direction(x * STEPS + step % STEPS, y * STEPS + row,
                                                  WIDTH * STEPS, HEIGHT * STEPS);
                for (const disc *one = discs; one < discs + count; one++)
                    if (brume_dvec3_dot(ray, one->center) >
                        cos(one->degrees / 2 * BRUME_RADIANS_PER_DEGREE))
                        added += one->nits / (STEPS * STEPS);
            }
            for (int channel = 0; channel < 3; channel++)
                source[y][x][channel] =
                    2 + direction(x, y, WIDTH, HEIGHT).y + added / (1 + channel);
        }
    return encode(**source, WIDTH, HEIGHT);
}

static void the_sun_moves_from_the_maps_to_a_light(void **state) {
    (void)state;
    /* On the seam, and at the pole. */
    static const disc suns[] = {{{{-0.8, 0.6, 0}}, 4, 1e4}, {{{0, 1, 0}}, 2.8, 1e4}};
    for (const disc *given = suns; given < suns + BRUME_COUNT(suns); given++) {
        const test_sky sky = encode_discs(given, 1);
        const brume_sky_sun *sun = &sky.data.sun;
        const double radius = given->degrees / 2 * BRUME_RADIANS_PER_DEGREE;
        for (int index = 0; index < 3; index++) {
            assert_near(sun->direction[index], given->center.raw[index], 0.002);
            assert_near(sun->lux[index] * (1 + index) / (given->nits * BRUME_PI * radius * radius),
                        1, 0.06);
        }
        assert_near(sun->diameter_radians / (2 * radius), 1, 0.2);
        const brume_sky_map map = sky.data.diffuse;
        for (uint32_t y = 0; y < map.height; y++)
            for (uint32_t x = 0; x < map.width; x++)
                assert_near(nits(&sky, map, x, y, 0),
                            2 + direction(x, y, map.width, map.height).y * 2 / 3, 0.02);
        /* Over the sphere, the gradient averages 2. */
        const double sun_luminance =
            0.2126 * sun->lux[0] + 0.7152 * sun->lux[1] + 0.0722 * sun->lux[2];
        assert_near(sky.data.mean_nits, 2 + sun_luminance / (4 * BRUME_PI), 0.005);
        free(sky.form.items);
    }
}

static void overcast_and_studio_skies_have_no_sun(void **state) {
    (void)state;
    static const disc cases[][2] = {
        {{{{1, 0, 0}}, 0, 0}},
        {{{{0.6, 0.8, 0}}, 4, 3}},
        {{{{0.6, 0.8, 0}}, 30, 1e3}},
        {{{{0.6, 0.8, 0}}, 7, 1e4}},
        {{{{0.6, 0.8, 0}}, 3, 1e4}, {{{-0.6, 0.8, 0}}, 3, 5e3}},
    };
    for (size_t index = 0; index < BRUME_COUNT(cases); index++) {
        const test_sky sky = encode_discs(cases[index], 2);
        assert_near(sky.data.sun.lux[0], 0, 0);
        free(sky.form.items);
    }
}

static void values_that_are_not_light_are_cleaned(void **state) {
    (void)state;
    const float rgb[] = {7, 7, -1, NAN, INFINITY, -INFINITY, 7, 7, NAN, NAN, 7, 0};
    const test_sky sky = encode(rgb, 2, 2);
    assert_int_equal(sky.cleaned_count, 5);
    check_uniform(&sky, (double[]){7, 7, 0});
    free(sky.form.items);
}

static void an_oversize_sky_is_shrunk_and_keeps_its_light(void **state) {
    (void)state;
    const uint32_t width = BRUME_SKY_MAX_WIDTH * 3 / 2;
    float *rgb = brume_allocate(width, 3 * sizeof *rgb);
    rgb[3 * 1000] = rgb[3 * 1000 + 1] = rgb[3 * 1000 + 2] = width;
    const test_sky sky = encode(rgb, width, 1);
    assert_int_equal(sky.data.radiance.width, BRUME_SKY_MAX_WIDTH);
    assert_near(sky.data.mean_nits, 1, 0.001);
    free(sky.form.items);
    free(rgb);
}

static void a_truncated_form_is_refused(void **state) {
    (void)state;
    test_sky sky = encode((float[]){1, 2, 3}, 1, 1);
    for (size_t size = 0; size < sky.form.count; size += size < 256 ? 1 : 1021) {
        brume_reader reader = {.bytes = {sky.form.items, size}};
        brume_error error;
        assert_false(brume_sky_decode(&reader, &sky.data, &error));
        assert_int_equal(error.code, BRUME_ERROR_CORRUPT);
    }
    free(sky.form.items);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_uniform_sky_stays_so_at_any_brightness),
        cmocka_unit_test(diffuse_light_from_a_gradient),
        cmocka_unit_test(a_small_lamp_spreads_into_the_ggx_lobe),
        cmocka_unit_test(the_sun_moves_from_the_maps_to_a_light),
        cmocka_unit_test(overcast_and_studio_skies_have_no_sun),
        cmocka_unit_test(values_that_are_not_light_are_cleaned),
        cmocka_unit_test(an_oversize_sky_is_shrunk_and_keeps_its_light),
        cmocka_unit_test(a_truncated_form_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
