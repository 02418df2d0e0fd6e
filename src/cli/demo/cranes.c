/* Portal cranes, whose cabins slew. A jib points along +x. */
#include "cli/demo/subjects.h"

static const float PORTAL_HEIGHT_M = 11;
static const uint32_t STEEL = 0x3c5058;

/* A square girder of four chords, braced in a zigzag. */
static void add_lattice(demo_shape *shape, vec3s from, vec3s to, float from_half, float to_half,
                        int bay_count) {
    const vec3s axis = glms_vec3_normalize(glms_vec3_sub(to, from));
    for (int bay = 0; bay < bay_count; bay++)
        for (int side = 0; side < 4; side++) {
            vec3s joints[2][2];
            for (int joint = 0; joint < 4; joint++) {
                const int level = bay + joint / 2, corner = side + joint % 2;
                const float share = (float)level / (float)bay_count;
                const vec3s out =
                    glms_vec3_rotate(DEMO_VEC3(0, 0, GLM_SQRT2f), glm_rad(45 + 90 * corner), axis);
                joints[joint / 2][joint % 2] = glms_vec3_muladds(
                    out, glm_lerp(from_half, to_half, share), glms_vec3_lerp(from, to, share));
            }
            const float chord_m = 0.14f + 0.08f * from_half;
            demo_beam(shape, joints[0][0], joints[1][0], chord_m, chord_m);
            demo_beam(shape, joints[1][0], joints[1][1], 0.1f, 0.1f);
            demo_beam(shape, joints[0][bay % 2], joints[1][1 - bay % 2], 0.1f, 0.1f);
        }
}

static brume_mesh make_portal(demo_scene *scene) {
    demo_shape shape = {0};
    demo_paint(&shape, DEMO_PAINT, STEEL);
    add_lattice(&shape, glms_vec3_zero(), DEMO_VEC3(0, PORTAL_HEIGHT_M, 0), 2.6f, 1.4f, 4);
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
    add_lattice(&shape, DEMO_VEC3(1.8f, 0.8f, 0), tip, 0.75f, 0.22f, 12);
    add_lattice(&shape, DEMO_VEC3(-1.2f, 3, 0), mast, 1, 0.15f, 4);
    demo_rope(&shape, mast, tip, 0.2f, 0.05f);
    demo_rope(&shape, mast, DEMO_VEC3(-3.6f, 3, 0), 0, 0.05f);
    demo_rope(&shape, tip, hook, 0, 0.05f);
    demo_ball(&shape, hook, 0.35f);
    return demo_shape_finish(scene, &shape, "crane jib");
}

void demo_add_cranes(demo_scene *scene) {
    static const struct { float z, heading; } cranes[] = {{-74, 48}, {-108, -5}};
    const brume_mesh portal = make_portal(scene), jib = make_jib(scene);
    for (size_t index = 0; index < BRUME_COUNT(cranes); index++) {
        vec3s position = DEMO_VEC3(-4.5f, DEMO_QUAY_HEIGHT_M, cranes[index].z);
        demo_place(scene, portal, position, 0);
        position.y += PORTAL_HEIGHT_M;
        demo_swing(scene, demo_place(scene, jib, position, 0).id, BRUME_FIELD_ROTATION,
                   DEMO_VEC3(0, cranes[index].heading, 0), DEMO_VEC3(0, 5, 0), 1);
    }
}
