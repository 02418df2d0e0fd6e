/* A beach with surf, a pier, and boats at anchor. */
#include "cli/bench/generated.h"
#include "cli/demo/materials.h"
#include "cli/demo/subjects.h"

static vec3s beach_point(const void *user, float u, float v) {
    (void)user;
    const float x = 400 * (u - 0.5f), z = 200 * (0.6f - v);
    const float bumps_m = 0.3f * demo_fractal(DEMO_VEC3(x / 30, 0.5f, z / 30), 3, 0);
    return DEMO_VEC3(x, -0.04f * (z + 40 - 0.002f * x * x) + bumps_m, z);
}

static void add_pier(demo_shape *shape) {
    demo_paint(shape, DEMO_PLANKS, 0xa88458);
    demo_box(shape, DEMO_VEC3(-6, 1.2f, -60), DEMO_VEC3(-3, 1.4f, 8));
    for (int post = 0; post < 34; post++) {
        const int pair = post / 2;
        const float x = post % 2 ? -5.8f : -3.2f, z = 7.5f - 4.0f * pair;
        demo_tube(shape, DEMO_VEC3(x, -4, z), DEMO_VEC3(x, 1.9f, z), 0.16f, 0.14f);
    }
}

brume_result benchmark_build_bay(brume_context *context) {
    demo_scene scene = {.context = context};
    demo_add_materials(&scene);
    demo_shape shape = {0};
    demo_paint(&shape, DEMO_LAND, 0xc8b890);
    demo_sheet(&shape, beach_point, NULL, 200, 100);
    add_pier(&shape);
    demo_place(&scene, demo_shape_finish(&scene, &shape, "bay"), glms_vec3_zero(), 0);
    demo_add_boats(&scene);
    return scene.result;
}
