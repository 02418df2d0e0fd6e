/* Small craft, rocking at their moorings. */
#include "cli/demo/hull.h"
#include "cli/demo/subjects.h"

static void add_rig(demo_shape *shape, const demo_hull *hull) {
    const float x = 0.14f * hull->length_m, boom_y = hull->freeboard_m + 1.5f;
    const vec3s top = DEMO_VEC3(x, 0.85f * hull->length_m, 0);
    const vec3s boom_end = DEMO_VEC3(-0.3f * hull->length_m, boom_y + 0.7f, 0);
    demo_paint(shape, DEMO_PAINT, 0x8a623c);
    demo_tube(shape, DEMO_VEC3(x, 0.3f, 0), top, 0.09f, 0.045f);
    demo_paint(shape, DEMO_PLASTER, 0xa85838);
    demo_tube(shape, DEMO_VEC3(x, boom_y, 0), boom_end, 0.17f, 0.08f);
    demo_paint(shape, DEMO_PAINT, 0x28241e);
    demo_rope(shape, top, demo_rail_point(hull, 1, 0), 0.1f, 0.012f);
    demo_rope(shape, top, boom_end, 0.1f, 0.012f);
    for (int side = -1; side <= 1; side += 2)
        demo_rope(shape, top, demo_rail_point(hull, 0.58f, side), 0, 0.012f);
}

static void add_cabin(demo_shape *shape, const demo_hull *hull) {
    const float aft = -0.3f * hull->length_m, fore = aft + 1.9f, half = 0.26f * hull->beam_m;
    const float top = hull->freeboard_m + 1.25f;
    demo_paint(shape, DEMO_PLANKS, 0xe8e0d0);
    demo_box(shape, DEMO_VEC3(aft, 0.4f, -half), DEMO_VEC3(fore, top, half));
    demo_paint(shape, DEMO_PAINT, hull->color);
    demo_box(shape, DEMO_VEC3(aft - 0.15f, top, -half - 0.12f),
             DEMO_VEC3(fore + 0.25f, top + 0.09f, half + 0.12f));
    demo_paint(shape, DEMO_DIM_GLASS, 0);
    for (int pane = 0; pane < 2; pane++) {
        const float x = aft + 0.25f + 0.8f * pane, z = (half - 0.05f) * (pane - 1) + 0.06f;
        demo_box(shape, DEMO_VEC3(x, top - 0.65f, -half - 0.02f),
                 DEMO_VEC3(x + 0.6f, top - 0.2f, half + 0.02f));
        demo_box(shape, DEMO_VEC3(aft - 0.02f, top - 0.65f, z),
                 DEMO_VEC3(fore + 0.02f, top - 0.2f, z + half - 0.17f));
    }
}

static void add_thwarts(demo_shape *shape, const demo_hull *hull) {
    demo_paint(shape, DEMO_PLASTER, 0xa07848);
    for (int thwart = 1; thwart <= 3; thwart++)
        demo_beam(shape, demo_rail_point(hull, 0.24f * thwart, -1),
                  demo_rail_point(hull, 0.24f * thwart, 1), 0.26f, 0.04f);
}

void demo_add_boats(demo_scene *scene) {
    static const struct {
        demo_hull hull;
        float x, z, heading;
    } boats[] = {
        {{8.5f, 3, 0.95f, DEMO_PAINT, 0x2c6488, 0xe8e0d0}, 2.2f, 2, -84},
        {{8, 2.9f, 0.9f, DEMO_PAINT, 0xa83020, 0xe8e0d0}, 2.4f, -24, -94},
        {{4.2f, 1.6f, 0.45f, DEMO_PAINT, 0xe0d8c8, 0x2c6050}, 15, -4, 215},
    };
    for (size_t index = 0; index < BRUME_COUNT(boats); index++) {
        const demo_hull *hull = &boats[index].hull;
        demo_shape shape = {0};
        demo_add_hull(&shape, hull);
        if (hull->length_m > 6) {
            add_rig(&shape, hull);
            add_cabin(&shape, hull);
        } else {
            add_thwarts(&shape, hull);
        }
        const brume_instance_desc boat = {
            .struct_size = sizeof boat,
            .mesh = demo_shape_finish(scene, &shape, "boat"),
            .transform = {.position = {boats[index].x, 0, boats[index].z},
                          .rotation = {0, boats[index].heading}},
            .floats = true,
        };
        DEMO_TRY(scene, brume_instance_create, &boat, &(brume_instance){0});
    }
}
