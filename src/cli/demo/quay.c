/* The quay, and the cargo that lies on it. */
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
    demo_box(&shape, DEMO_VEC3(-90, -2, DEMO_QUAY_END_Z), DEMO_VEC3(-0.5f, TOP, 50));
    demo_paint(&shape, DEMO_STONE, 0x857d72);
    demo_box(&shape, DEMO_VEC3(-0.5f, 0.55f, DEMO_QUAY_END_Z), DEMO_VEC3(0, TOP - 0.2f, 50));
    demo_paint(&shape, DEMO_STONE, 0x30362a);
    demo_box(&shape, DEMO_VEC3(-0.5f, -2, DEMO_QUAY_END_Z), DEMO_VEC3(0, 0.55f, 50));

    int random = 0;
    for (int index = 0; index < 105; index++) {
        const float z = DEMO_QUAY_END_Z + 1.6f * index;
        demo_paint(&shape, DEMO_PLASTER,
                   0x858078 + 0x010101 * (uint32_t)demo_random(&random, 0, 30));
        const float wear_m = demo_random(&random, 0, 0.04f);
        demo_box(&shape, DEMO_VEC3(-0.8f, TOP - 0.25f, z),
                 DEMO_VEC3(0.1f - wear_m, TOP + 0.08f - wear_m, z + 1.56f));
        demo_paint(&shape, DEMO_PLASTER, 0x40342a);
        if (index % 2 == 0)
            demo_tube(&shape, DEMO_VEC3(0.34f, -1, z),
                      DEMO_VEC3(0.26f, TOP + demo_random(&random, 0, 0.35f), z), 0.17f, 0.15f);
        if (index % 4 == 1)
            add_bollard(&shape, DEMO_VEC3(-0.5f, TOP, z));
    }
    demo_place(scene, demo_shape_finish(scene, &shape, "quay"), glms_vec3_zero(), 0);
}

static brume_mesh make_barrel(demo_scene *scene) {
    demo_shape shape = {0};
    demo_paint(&shape, DEMO_PLASTER, 0x8a5e38);
    DEMO_LATHE(&shape, glms_vec3_zero(), {0.3f, 0}, {0.37f, 0.25f}, {0.39f, 0.5f}, {0.37f, 0.75f},
               {0.3f, 1}, {0, 1});
    demo_paint(&shape, DEMO_PAINT, 0x202022);
    for (int hoop = 0; hoop < 4; hoop++) {
        const float y = 0.06f + 0.275f * hoop, radius = hoop % 3 ? 0.39f : 0.335f;
        DEMO_LATHE(&shape, glms_vec3_zero(), {radius, y}, {radius, y + 0.055f});
    }
    return demo_shape_finish(scene, &shape, "barrel");
}

static brume_mesh make_crate(demo_scene *scene) {
    demo_shape shape = {0};
    demo_paint(&shape, DEMO_PLANKS, 0xa88458);
    demo_box(&shape, DEMO_VEC3(-0.5f, 0, -0.5f), DEMO_VEC3(0.5f, 0.98f, 0.5f));
    demo_paint(&shape, DEMO_PLASTER, 0x7c5c3a);
    for (int side = 0; side < 4; side++) {
        const vec3s from =
            demo_placed_point(DEMO_VEC3(-0.48f, 0.06f, 0.48f), glms_vec3_zero(), 90 * side);
        const vec3s to = DEMO_VEC3(from.z, 0.06f, -from.x), rise = DEMO_VEC3(0, 0.88f, 0);
        demo_beam(&shape, from, to, 0.1f, 0.12f);
        demo_beam(&shape, glms_vec3_add(from, rise), glms_vec3_add(to, rise), 0.1f, 0.12f);
        demo_beam(&shape, from, glms_vec3_add(to, rise), 0.08f, 0.11f);
        demo_beam(&shape, DEMO_VEC3(from.x, 0, from.z), DEMO_VEC3(from.x, 1.01f, from.z), 0.12f,
                  0.12f);
    }
    return demo_shape_finish(scene, &shape, "crate");
}

static void add_cargo(demo_scene *scene) {
    static const vec2s heaps[] = {{{-3.2f, 5}}, {{-8.6f, -3}}, {{-3.4f, -13}}, {{-9, -21}},
                                  {{-3, -31}},  {{-4, -49}},   {{-3, -70}}};
    const brume_mesh barrel = make_barrel(scene), crate = make_crate(scene);
    int random = 0;
    for (size_t heap = 0; heap < BRUME_COUNT(heaps); heap++) {
        const vec3s middle = DEMO_VEC3(heaps[heap].x, TOP, heaps[heap].y);
        const float heading = demo_random(&random, -40, 40) + 180 * (heap % 2);
        static const vec3s crates[] = {
            {{0, 0, 0}}, {{0.1f, 0, -1.25f}}, {{0, 1, -0.5f}}, {{-1.2f, 0, -0.6f}}};
        static const vec3s barrels[] = {{{0.4f, 0, 1.2f}}, {{-0.45f, 0, 1.35f}}, {{1.2f, 0, 0.3f}}};
        for (size_t index = 0; index < BRUME_COUNT(crates) - heap % 3; index++)
            demo_place(scene, crate, demo_placed_point(crates[index], middle, heading),
                       heading + demo_random(&random, -12, 12));
        for (size_t index = 0; index < BRUME_COUNT(barrels) - heap % 2; index++)
            demo_place(scene, barrel, demo_placed_point(barrels[index], middle, heading), 0);
    }
}

void demo_add_quay(demo_scene *scene) {
    add_wall(scene);
    add_cargo(scene);
}
