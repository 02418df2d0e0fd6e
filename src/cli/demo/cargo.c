#include "cli/demo/cargo.h"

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
    demo_paint(&shape, DEMO_PLANKS, 0x7c5c3a);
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

demo_cargo demo_make_cargo(demo_scene *scene) {
    const brume_mesh barrel = make_barrel(scene);
    return (demo_cargo){.barrel = barrel, .crate = make_crate(scene)};
}

void demo_add_heap(demo_scene *scene, demo_cargo *cargo, vec3s middle) {
    static const vec3s crates[] = {
        {{0, 0, 0}}, {{0.1f, 0, -1.25f}}, {{0, 1, -0.5f}}, {{-1.2f, 0, -0.6f}}};
    static const vec3s barrels[] = {{{0.4f, 0, 1.2f}}, {{-0.45f, 0, 1.35f}}, {{1.2f, 0, 0.3f}}};
    const size_t heap = cargo->heap_count++;
    const float heading = demo_random(&cargo->random, -40, 40) + 180 * (heap % 2);
    for (size_t index = 0; index < BRUME_COUNT(crates) - heap % 3; index++)
        demo_place(scene, cargo->crate, demo_placed_point(crates[index], middle, heading),
                   heading + demo_random(&cargo->random, -12, 12));
    for (size_t index = 0; index < BRUME_COUNT(barrels) - heap % 2; index++)
        demo_place(scene, cargo->barrel, demo_placed_point(barrels[index], middle, heading), 0);
}
