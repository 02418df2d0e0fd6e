/* The land as one sheet, which is finest at the harbour, and the boulders along its shore. */
#include "base/jobs.h"
#include "cli/demo/subjects.h"

enum {
    COLUMNS = 300,
    ROWS = 380,
    POINT_COUNT = (COLUMNS + 1) * (ROWS + 1)
};

typedef struct survey {
    vec3s points[POINT_COUNT], colors[POINT_COUNT];
} survey;

/* Runs from one end to the other, in steps that grow with the distance from 0. */
static float spread(float from_m, float to_m, float share) {
    const float even_m = 70;
    return even_m * sinhf(glm_lerp(asinhf(from_m / even_m), asinhf(to_m / even_m), share));
}

static vec3s cover_at(vec3s point, demo_ground ground, float steepness) {
    const float patches = demo_fractal(glms_vec3_divs(point, 23), 3, 0);
    const float beds = demo_noise(DEMO_VEC3(point.x / 90, point.y / 1.7f, point.z / 90), 0);
    const vec3s plants =
        glms_vec3_lerp(demo_color(0x70683c), demo_color(0x2c3c26),
                       glm_clamp_zo(demo_woods_at(point.x, point.z) + 0.4f * patches));
    const vec3s rock =
        glms_vec3_scale(demo_color(0x9c9080),
                        (1 + 0.45f * beds) * glm_lerp(0.3f, 1, glm_smoothstep(0.8f, 3, point.y)));
    const float bare = fmaxf(glm_smoothstep(0.7f, 1, steepness + 0.25f * patches),
                             glm_smoothstep(6, 3, point.y) * ground.wildness);
    const float sandy =
        glm_smoothstep(2.2f, 1.5f, point.y + 0.5f * patches) * (1 - ground.wildness);
    return glms_vec3_lerp(glms_vec3_lerp(plants, rock, bare), demo_color(0xc0a884), sandy);
}

static void survey_row(void *user, size_t row) {
    survey *land = user;
    const float z = spread(900, -3900, (float)row / ROWS);
    for (size_t column = 0; column <= COLUMNS; column++) {
        const float x = spread(-2200, 1400, (float)column / COLUMNS);
        const demo_ground ground = demo_ground_at(x, z);
        const size_t index = row * (COLUMNS + 1) + column;
        const float steepness = glms_vec2_norm(demo_slope_at(x, z, 2 + 0.015f * hypotf(x, z)));
        land->points[index] = DEMO_VEC3(x, ground.height_m, z);
        land->colors[index] = cover_at(land->points[index], ground, steepness);
    }
}

/* They lie where the beach meets the quay. Farther along, they would break up the surf. */
static void add_boulders(demo_shape *shape) {
    int random = 900;
    for (int rock = 0; rock < 40; rock++) {
        const float share = glm_pow2(demo_random(&random, 0, 1));
        const float z = DEMO_QUAY_START_Z + 0.5f + 5 * share;
        const float x = demo_random(&random, -16, 1.5f) - 5 * share;
        const float size_m = demo_random(&random, 0.4f, 1.3f) * (1 - 0.4f * share);
        demo_paint(shape, DEMO_ROCK, 0x58524c + 0x010101 * (uint32_t)demo_random(&random, 0, 40));
        demo_lump(shape, DEMO_VEC3(x, demo_ground_at(x, z).height_m + 0.3f * size_m, z),
                  DEMO_VEC3(1.2f * size_m, 0.8f * size_m, size_m));
    }
}

void demo_add_coast(demo_scene *scene) {
    survey *land = brume_allocate(1, sizeof *land);
    brume_parallel_for(ROWS + 1, survey_row, land);
    demo_shape shape = {.finish = DEMO_GROUND};
    demo_grid(&shape, land->points, land->colors, COLUMNS, ROWS);
    free(land);
    demo_place(scene, demo_shape_finish(scene, &shape, "land"), glms_vec3_zero(), 0);
    add_boulders(&shape);
    demo_place(scene, demo_shape_finish(scene, &shape, "boulders"), glms_vec3_zero(), 0);
}
