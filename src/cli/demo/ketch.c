/* A ketch that has caught fire, cut loose from the quay. */
#include "cli/demo/hull.h"
#include "cli/demo/sail.h"
#include "cli/demo/subjects.h"

static const demo_hull hull = {13, 4, 1.35f, DEMO_PLANKS, 0x34444e, 0xb89858};
static const vec3s POSITION = {{6.2f, 0, -8}};
static const float HEADING = 154;
static const uint32_t CHARRED = 0x1a1512;

static void add_mast(demo_shape *shape, float x, float height_m) {
    const vec3s top = DEMO_VEC3(x - 0.3f, height_m, 0);
    demo_paint(shape, DEMO_PAINT, CHARRED);
    demo_tube(shape, DEMO_VEC3(x, 0.8f, 0), top, 0.15f, 0.06f);
    demo_tube(shape, DEMO_VEC3(x - 0.15f, 0.62f * height_m, 0),
              DEMO_VEC3(x - 0.3f * height_m, 0.8f * height_m, 0), 0.07f, 0.045f);
    demo_rope(shape, top, DEMO_VEC3(x - 0.3f * height_m, 0.8f * height_m, 0), 0.05f, 0.014f);
    for (int shroud = 0; shroud < 6; shroud++)
        demo_rope(shape, top,
                  demo_rail_point(&hull, 0.5f + (x - 0.5f * (shroud % 3)) / hull.length_m,
                                  shroud < 3 ? -1 : 1),
                  0, 0.014f);
    demo_paint(shape, DEMO_CANVAS, 0xb89c78);
    demo_add_sail(shape,
                  &(demo_sail){DEMO_VEC3(x, 2.6f, 0), DEMO_VEC3(x - 0.36f * height_m, 2.8f, 0),
                               DEMO_VEC3(x - 0.15f, 0.62f * height_m, 0),
                               DEMO_VEC3(x - 0.3f * height_m, 0.8f * height_m, 0), 0.5f});
}

static void add_spars(demo_shape *shape) {
    const vec3s stem = demo_rail_point(&hull, 1, 0), tip = DEMO_VEC3(stem.x + 2, stem.y + 0.6f, 0);
    add_mast(shape, 2.2f, 13);
    add_mast(shape, -2.9f, 9.6f);
    demo_paint(shape, DEMO_PAINT, CHARRED);
    demo_tube(shape, DEMO_VEC3(stem.x - 1.5f, stem.y - 0.35f, 0), tip, 0.12f, 0.06f);
    demo_rope(shape, tip, DEMO_VEC3(1.9f, 13, 0), 0.25f, 0.014f);
    demo_rope(shape, stem, DEMO_VEC3(2, 8, 0), 0.15f, 0.014f);
    /* The boom has come down across the rail. */
    demo_tube(shape, DEMO_VEC3(2.1f, 3, 0), DEMO_VEC3(-1.8f, 1.3f, -2.6f), 0.1f, 0.08f);
}

/* Clear panes all round, through which the fire and its smoke show. */
static void add_wheelhouse(demo_shape *shape) {
    const vec3s min = {{-5.3f, 1, -0.9f}}, max = {{-3.5f, 3.3f, 0.9f}};
    const float sill = 2.2f;
    const vec3s corners[] = {{{min.x, sill, min.z}},
                             {{max.x, sill, min.z}},
                             {{max.x, sill, max.z}},
                             {{min.x, sill, max.z}}};
    demo_paint(shape, DEMO_PLANKS, 0x8a6844);
    demo_box(shape, min, DEMO_VEC3(max.x, sill, max.z));
    demo_box(shape, DEMO_VEC3(min.x - 0.15f, max.y, min.z - 0.15f), glms_vec3_adds(max, 0.15f));
    for (int side = 0; side < 4; side++) {
        const vec3s from = corners[side], to = corners[(side + 1) % 4];
        const vec3s above = DEMO_VEC3(from.x, max.y, from.z);
        demo_paint(shape, DEMO_PAINT, CHARRED);
        demo_tube(shape, from, above, 0.06f, 0.06f);
        demo_paint(shape, DEMO_CLEAR_GLASS, 0xd0ece0);
        DEMO_POLYGON(shape, from, to, DEMO_VEC3(to.x, max.y, to.z), above);
    }
}

void demo_add_ketch(demo_scene *scene) {
    demo_shape shape = {0};
    demo_add_hull(&shape, &hull);
    add_spars(&shape);
    add_wheelhouse(&shape);
    demo_place(scene, demo_shape_finish(scene, &shape, "ketch"), POSITION, HEADING);
    const vec3s deck = demo_placed_point(DEMO_VEC3(0.2f, 0.9f, 0), POSITION, HEADING);
    demo_add_flames(scene, deck, HEADING);
    demo_add_sparks(scene, deck, HEADING);
    demo_add_soot(scene, deck);
}
