/* Portal cranes, whose cabins slew. A jib points along +x. */
#include "cli/demo/subjects.h"

static const float PORTAL_HEIGHT_M = 11;
static const uint32_t STEEL = 0x3c5058;

static brume_mesh make_portal(demo_scene *scene) {
    demo_shape shape = {0};
    demo_paint(&shape, DEMO_PAINT, STEEL);
    demo_lattice(&shape, glms_vec3_zero(), DEMO_VEC3(0, PORTAL_HEIGHT_M, 0), 2.6f, 1.4f, 4);
    demo_tube(&shape, DEMO_VEC3(0, PORTAL_HEIGHT_M - 0.3f, 0), DEMO_VEC3(0, PORTAL_HEIGHT_M, 0),
              2.3f, 2.3f);
    return demo_shape_finish(scene, &shape, "crane portal");
}

static brume_mesh make_jib(demo_scene *scene) {
    const vec3s tip = DEMO_VEC3(13, 15, 0), mast = DEMO_VEC3(-1.2f, 9, 0),
                hook = DEMO_VEC3(13, 7, 0);
    demo_shape shape = {0};
    demo_paint(&shape, DEMO_PLANKS, 0x8c4830);
    demo_box(&shape, DEMO_VEC3(-3.6f, 0, -1.6f), DEMO_VEC3(1.8f, 2.8f, 1.6f));
    demo_paint(&shape, DEMO_DIM_GLASS, 0);
    demo_box(&shape, DEMO_VEC3(0.3f, 1.3f, -1.63f), DEMO_VEC3(1.5f, 2.3f, 1.63f));
    demo_paint(&shape, DEMO_PAINT, STEEL);
    demo_box(&shape, DEMO_VEC3(-3.8f, 2.8f, -1.8f), DEMO_VEC3(2, 3, 1.8f));
    demo_lattice(&shape, DEMO_VEC3(1.8f, 0.8f, 0), tip, 0.75f, 0.22f, 12);
    demo_lattice(&shape, DEMO_VEC3(-1.2f, 3, 0), mast, 1, 0.15f, 4);
    demo_rope(&shape, mast, tip, 0.2f, 0.05f);
    demo_rope(&shape, mast, DEMO_VEC3(-3.6f, 3, 0), 0, 0.05f);
    demo_rope(&shape, tip, hook, 0, 0.05f);
    demo_ball(&shape, hook, 0.35f);
    return demo_shape_finish(scene, &shape, "crane jib");
}

/* It hangs inside the portal, whose girders cut its light into shafts. */
static void add_floodlight(demo_scene *scene, vec3s portal_top) {
    const brume_light_desc flood = {
        .label = "floodlight",
        .kind = BRUME_LIGHT_SPOT,
        .color = {0.7, 0.9, 1},
        .intensity = 40000,
        .range_m = 45,
        .inner_angle = 20,
        .outer_angle = 42,
    };
    demo_add_light(scene, glms_vec3_add(portal_top, DEMO_VEC3(-0.6f, -0.8f, -0.6f)),
                   DEMO_VEC3(1, -0.8f, 0.5f), flood);
}

void demo_add_cranes(demo_scene *scene) {
    static const struct { float z, heading; } cranes[] = {{-74, 48}, {-108, -5}};
    const brume_mesh portal = make_portal(scene), jib = make_jib(scene);
    for (size_t index = 0; index < BRUME_COUNT(cranes); index++) {
        vec3s position = DEMO_VEC3(-4.5f, DEMO_QUAY_HEIGHT_M, cranes[index].z);
        demo_place(scene, portal, position, 0);
        position.y += PORTAL_HEIGHT_M;
        add_floodlight(scene, position);
        demo_swing(scene, demo_place(scene, jib, position, 0).id, BRUME_FIELD_ROTATION,
                   DEMO_VEC3(0, cranes[index].heading, 0), DEMO_VEC3(0, 12, 0), DEMO_SECONDS);
    }
}
