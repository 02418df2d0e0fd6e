/* The dusk: a painted sky, and the last of the sun. */
#include "base/jobs.h"
#include "cli/demo/subjects.h"

enum {
    WIDTH = 3072,
    HEIGHT = WIDTH / 2
};

/* Low, and outside the picture on its right, so that it rakes the fronts of the warehouses. */
static vec3s to_sun(void) {
    return glms_vec3_normalize(DEMO_VEC3(0.8f, 0.075f, -0.6f));
}

/* Nits at a height above the horizon, given as a sine, towards the sun and away from it. */
static const struct {
    float height;
    vec3s sunward, opposite;
} gradient[] = {
    {0.00f, {{34, 7.5f, 1.4f}}, {{3.0f, 2.2f, 3.2f}}},
    {0.04f, {{40, 14, 2.6f}}, {{4.2f, 2.6f, 3.6f}}},
    {0.11f, {{20, 10.5f, 4.6f}}, {{2.6f, 2.3f, 4.0f}}},
    {0.21f, {{5.6f, 5.2f, 6.0f}}, {{1.1f, 1.7f, 3.8f}}},
    {0.36f, {{1.3f, 2.3f, 4.8f}}, {{0.5f, 1.1f, 3.1f}}},
    {0.60f, {{0.5f, 1.2f, 3.3f}}, {{0.35f, 0.85f, 2.6f}}},
    {1.00f, {{0.35f, 0.85f, 2.6f}}, {{0.35f, 0.85f, 2.6f}}},
};

static vec3s clear_sky(float height, float sunward) {
    size_t upper = 1;
    while (upper + 1 < BRUME_COUNT(gradient) && gradient[upper].height < height)
        upper++;
    const float share = glm_percent(gradient[upper - 1].height, gradient[upper].height, height);
    vec3s ends[2];
    for (size_t end = 0; end < 2; end++)
        ends[end] = glms_vec3_lerp(gradient[upper - 1 + end].opposite,
                                   gradient[upper - 1 + end].sunward, sunward);
    /* Blending the logarithms leaves no visible bands. */
    vec3s nits;
    for (int channel = 0; channel < 3; channel++)
        nits.raw[channel] =
            ends[0].raw[channel] * powf(ends[1].raw[channel] / ends[0].raw[channel], share);
    return nits;
}

/* A thin layer, lit from below, in front of the sky's own `nits`. */
static vec3s add_clouds(vec3s nits, vec3s direction, float sunward) {
    const float distance = 1 / (direction.y + 0.09f);
    const vec3s point = DEMO_VEC3((0.55f * direction.x + 0.1f * direction.z) * distance,
                                  (1.1f * direction.z - 0.3f * direction.x) * distance, 4.4f);
    const float thickness = demo_fractal(point, 6, 0) + 0.12f - 0.55f * direction.y;
    const float cover =
        glm_smoothstep(0, 0.45f, thickness) * glm_smoothstep(0.01f, 0.08f, direction.y);
    const vec3s lit = glms_vec3_lerp(DEMO_VEC3(3.4f, 1.9f, 2.6f), DEMO_VEC3(30, 9, 3.6f),
                                     sunward * expf(-2.5f * direction.y));
    const vec3s shaded =
        glms_vec3_lerp(DEMO_VEC3(1, 1, 1.9f), DEMO_VEC3(4.5f, 2.4f, 2.8f), sunward);
    const vec3s cloud = glms_vec3_lerp(lit, shaded, glm_smoothstep(0.1f, 0.75f, thickness));
    return glms_vec3_lerp(nits, cloud, 0.85f * cover);
}

static vec3s sky_nits(vec3s direction) {
    const float sunward = expf(2.7f * (glms_vec3_dot(direction, to_sun()) - 1));
    if (direction.y > 0)
        return add_clouds(clear_sky(direction.y, sunward), direction, sunward);
    /* Below the horizon is the sea, which mirrors less the more steeply it is seen. */
    return glms_vec3_scale(clear_sky(-direction.y, sunward), 0.15f + 0.5f * expf(12 * direction.y));
}

static void paint_row(void *user, size_t row) {
    vec3s *pixels = (vec3s *)user + row * WIDTH;
    const float polar = GLM_PIf * ((float)row + 0.5f) / HEIGHT;
    for (int column = 0; column < WIDTH; column++) {
        const float azimuth = 2 * GLM_PIf * (((float)column + 0.5f) / WIDTH - 0.5f);
        pixels[column] = sky_nits(
            DEMO_VEC3(sinf(polar) * cosf(azimuth), cosf(polar), sinf(polar) * sinf(azimuth)));
    }
}

void demo_add_sky(demo_scene *scene) {
    vec3s *pixels = brume_allocate((size_t)WIDTH * HEIGHT, sizeof *pixels);
    brume_parallel_for(HEIGHT, paint_row, pixels);
    const brume_sky_desc sky = {.struct_size = sizeof sky,
                                .label = "dusk",
                                .width = WIDTH,
                                .height = HEIGHT,
                                .rgb = pixels->raw};
    brume_environment_desc environment = {.struct_size = sizeof environment, .intensity = 0.7};
    DEMO_TRY(scene, brume_sky_create, &sky, &environment.sky);
    DEMO_TRY(scene, brume_scene_set_environment, &environment);
    free(pixels);

    const brume_light_desc sun = {
        .label = "sun",
        .kind = BRUME_LIGHT_SUN,
        .color = {1, 0.4, 0.14},
        .intensity = 13,
    };
    demo_add_light(scene, glms_vec3_zero(), glms_vec3_negate(to_sun()), sun);
}
