/* Small craft: moored, at anchor, under sail, and hauled up on the beach. */
#include "cli/demo/hull.h"
#include "cli/demo/sail.h"
#include "cli/demo/subjects.h"

static void add_rig(demo_shape *shape, const demo_hull *hull) {
    const float x = 0.14f * hull->length_m, boom_y = hull->freeboard_m + 1.5f;
    const vec3s top = DEMO_VEC3(x, 0.85f * hull->length_m, 0);
    const vec3s boom_end = DEMO_VEC3(-0.3f * hull->length_m, boom_y + 0.7f, 0);
    demo_paint(shape, DEMO_PAINT, 0x8a623c);
    demo_tube(shape, DEMO_VEC3(x, 0.3f, 0), top, 0.09f, 0.045f);
    demo_paint(shape, DEMO_CANVAS, 0xa85838);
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
    demo_paint(shape, DEMO_PLANKS, 0xa07848);
    for (int thwart = 1; thwart <= 3; thwart++)
        demo_beam(shape, demo_rail_point(hull, 0.24f * thwart, -1),
                  demo_rail_point(hull, 0.24f * thwart, 1), 0.26f, 0.04f);
}

static void add_sails(demo_shape *shape, const demo_hull *hull) {
    const float x = 0.14f * hull->length_m, boom_y = hull->freeboard_m + 1.6f;
    const vec3s head = DEMO_VEC3(x, 0.84f * hull->length_m, 0);
    demo_paint(shape, DEMO_CANVAS, hull->stripe_color);
    demo_add_sail(shape,
                  &(demo_sail){DEMO_VEC3(x, boom_y, 0),
                               DEMO_VEC3(-0.3f * hull->length_m, boom_y + 0.7f, 0), head,
                               DEMO_VEC3(x - 0.25f * hull->length_m, head.y + 0.8f, 0.6f), 0});
    demo_add_sail(shape, &(demo_sail){demo_rail_point(hull, 1, 0), DEMO_VEC3(x, boom_y, 0.9f), head,
                                      DEMO_VEC3(x - 0.05f, head.y, 0), 0});
}

/* From aloft, so that it shows from afar. */
static void add_riding_light(demo_shape *shape, const demo_hull *hull) {
    demo_paint(shape, DEMO_BULB, 0);
    demo_ball(shape, DEMO_VEC3(0.14f * hull->length_m, 0.85f * hull->length_m + 0.1f, 0), 0.1f);
}

typedef struct boat {
    demo_hull hull;
    float x, z, heading;
    float speed; /* metres a second */
} boat;

static brume_mesh make_boat(demo_scene *scene, const boat *plan) {
    demo_shape shape = {0};
    demo_add_hull(&shape, &plan->hull);
    if (plan->hull.length_m > 6) {
        add_rig(&shape, &plan->hull);
        add_cabin(&shape, &plan->hull);
        add_riding_light(&shape, &plan->hull);
    } else {
        add_thwarts(&shape, &plan->hull);
    }
    if (plan->speed > 0)
        add_sails(&shape, &plan->hull);
    return demo_shape_finish(scene, &shape, "boat");
}

static void launch(demo_scene *scene, const boat *plan) {
    const vec3s start = DEMO_VEC3(plan->x, 0, plan->z);
    const brume_instance_desc desc = {
        .struct_size = sizeof desc,
        .mesh = make_boat(scene, plan),
        .transform = {.position = {start.x, 0, start.z},
                      .rotation = {2.5 * plan->speed, plan->heading}},
        .floats = true,
        .latency_critical = true,
    };
    brume_instance instance = {0};
    DEMO_TRY(scene, brume_instance_create, &desc, &instance);
    const vec3s way = DEMO_VEC3(plan->speed * DEMO_SECONDS, 0, 0);
    if (plan->speed > 0)
        demo_glide(scene, instance.id, BRUME_FIELD_POSITION, start,
                   demo_placed_point(way, start, plan->heading), DEMO_SECONDS);
}

void demo_add_boats(demo_scene *scene) {
    static const boat moored[] = {
        {{8.5f, 3, 0.95f, DEMO_PAINT, 0x2c6488, 0xe8e0d0}, 2.2f, 2, -84, 0},
        {{8, 2.9f, 0.9f, DEMO_PAINT, 0xa83020, 0xe8e0d0}, 2.4f, -24, -94, 0},
        {{4.2f, 1.6f, 0.45f, DEMO_PAINT, 0xe0d8c8, 0x2c6050}, 15, -4, 215, 0},
    };
    for (size_t index = 0; index < BRUME_COUNT(moored); index++)
        launch(scene, &moored[index]);
}

void demo_add_fleet(demo_scene *scene) {
    static const boat afloat[] = {
        {{10, 3.2f, 1, DEMO_PLANKS, 0x384c48, 0xe0c8a0}, 34, -50, 95, 1.5f},
        {{9, 3, 0.9f, DEMO_PLANKS, 0x50382c, 0xc86840}, 92, -170, -160, 2.2f},
        {{11, 3.4f, 1, DEMO_PLANKS, 0xd8d0c0, 0xe8e0d0}, 70, -230, -60, 2},
        {{8, 2.9f, 0.9f, DEMO_PLANKS, 0x306858, 0xe8e0d0}, 2.4f, -58, -88, 0},
        {{9, 3, 0.95f, DEMO_PLANKS, 0xc8a040, 0x303030}, 2.6f, -88, 92, 0},
        {{8, 2.9f, 0.9f, DEMO_PLANKS, 0x984030, 0xe8e0d0}, 24, -100, 12, 0},
        {{8.5f, 3, 0.9f, DEMO_PLANKS, 0x406890, 0xe8e0d0}, 38, -108, -6, 0},
        {{8, 2.9f, 0.9f, DEMO_PLANKS, 0xd8d0c0, 0x984030}, 30, -150, 20, 0},
    };
    static const boat beached[] = {
        {{4.6f, 1.7f, 0.5f, DEMO_PLANKS, 0x3878a0, 0xe8e0d0}, -27, 44, -10, 0},
        {{4.2f, 1.6f, 0.45f, DEMO_PLANKS, 0xb84830, 0xe8e0d0}, -23, 38, 14, 0},
        {{4.6f, 1.7f, 0.5f, DEMO_PLANKS, 0xe0d8c8, 0x2c6050}, -21, 31, -24, 0},
    };
    for (size_t index = 0; index < BRUME_COUNT(afloat); index++)
        launch(scene, &afloat[index]);
    for (const boat *plan = beached; plan < beached + BRUME_COUNT(beached); plan++)
        demo_place(scene, make_boat(scene, plan),
                   DEMO_VEC3(plan->x, demo_ground_at(plan->x, plan->z).height_m + 0.1f, plan->z),
                   plan->heading);
}
