/* The quay, and the cargo that lies on it. */
#include "cli/demo/cargo.h"
#include "cli/demo/subjects.h"

static const float TOP = DEMO_QUAY_HEIGHT_M;

static void add_bollard(demo_shape *shape, vec3s foot) {
    demo_paint(shape, DEMO_PAINT, 0x26282c);
    DEMO_LATHE(shape, foot, {0.3f, 0}, {0.28f, 0.06f}, {0.17f, 0.12f}, {0.15f, 0.45f},
               {0.25f, 0.54f}, {0.25f, 0.61f}, {0.15f, 0.68f}, {0, 0.7f});
}

static void add_wall(demo_scene *scene) {
    demo_shape shape = {0};
    demo_paint(&shape, DEMO_COBBLES, 0xa09890);
    demo_box(&shape, DEMO_VEC3(DEMO_QUAY_BACK_X, -2, DEMO_QUAY_END_Z),
             DEMO_VEC3(-0.5f, TOP, DEMO_QUAY_START_Z - 0.5f));
    demo_paint(&shape, DEMO_STONE, 0x857d72);
    demo_box(&shape, DEMO_VEC3(-0.5f, 0.55f, DEMO_QUAY_END_Z),
             DEMO_VEC3(0, TOP - 0.2f, DEMO_QUAY_START_Z));
    demo_box(&shape, DEMO_VEC3(DEMO_QUAY_BACK_X, -3, DEMO_QUAY_START_Z - 0.8f),
             DEMO_VEC3(0.05f, TOP + 0.1f, DEMO_QUAY_START_Z + 0.05f));
    demo_paint(&shape, DEMO_STONE, 0x30362a);
    demo_box(&shape, DEMO_VEC3(-0.5f, -3, DEMO_QUAY_END_Z), DEMO_VEC3(0, 0.55f, DEMO_QUAY_START_Z));

    int random = 0;
    for (int index = 0; index < 87; index++) {
        const float z = DEMO_QUAY_END_Z + 1.6f * index;
        demo_paint(&shape, DEMO_ROCK, 0x858078 + 0x010101 * (uint32_t)demo_random(&random, 0, 30));
        const float wear_m = demo_random(&random, 0, 0.04f);
        demo_box(&shape, DEMO_VEC3(-0.8f, TOP - 0.25f, z),
                 DEMO_VEC3(0.1f - wear_m, TOP + 0.08f - wear_m, z + 1.56f));
        demo_paint(&shape, DEMO_ROCK, 0x40342a);
        if (index % 2 == 0)
            demo_tube(&shape, DEMO_VEC3(0.34f, -1, z),
                      DEMO_VEC3(0.26f, TOP + demo_random(&random, 0, 0.35f), z), 0.17f, 0.15f);
        if (index % 4 == 1)
            add_bollard(&shape, DEMO_VEC3(-0.5f, TOP, z));
    }
    demo_place(scene, demo_shape_finish(scene, &shape, "quay"), glms_vec3_zero(), 0);
}

static void add_cargo(demo_scene *scene) {
    static const vec2s heaps[] = {{{-3.2f, 5}}, {{-8.6f, -3}}, {{-3.4f, -13}}, {{-9, -21}},
                                  {{-3, -31}},  {{-4, -49}},   {{-3, -70}}};
    demo_cargo cargo = demo_make_cargo(scene);
    for (size_t heap = 0; heap < BRUME_COUNT(heaps); heap++)
        demo_add_heap(scene, &cargo, DEMO_VEC3(heaps[heap].x, TOP, heaps[heap].y));
}

void demo_add_quay(demo_scene *scene) {
    add_wall(scene);
    add_cargo(scene);
}
