/* The street lamps along the quay, and the strings of bulbs between them. */
#include "cli/demo/subjects.h"

enum {
    LAMP_COUNT = 6,
    BULBS_PER_STRING = 14
};

static const float POST_HEIGHT_M = 4.6f, ARM_RADIUS_M = 0.5f;

void demo_add_lamplight(demo_scene *scene, vec3s position, double candela, double range_m) {
    const brume_light_desc desc = {
        .struct_size = sizeof desc,
        .label = "lamp",
        .position = {position.x, position.y, position.z},
        .color = {1, 0.46, 0.15},
        .intensity = candela,
        .radius_m = 0.1,
        .range_m = range_m,
    };
    DEMO_TRY(scene, brume_light_create, &desc, &(brume_light){0});
}

static vec3s arm_point(int step) {
    const float angle = GLM_PIf * (float)step / 8;
    return DEMO_VEC3(ARM_RADIUS_M * (cosf(angle) - 1), POST_HEIGHT_M + ARM_RADIUS_M * sinf(angle),
                     0);
}

static brume_mesh make_post(demo_scene *scene) {
    demo_shape shape = {0};
    demo_paint(&shape, DEMO_PAINT, 0x1c2824);
    DEMO_LATHE(&shape, glms_vec3_zero(), {0.22f, 0}, {0.2f, 0.2f}, {0.13f, 0.3f}, {0.12f, 1},
               {0.15f, 1.06f}, {0.075f, 1.2f}, {0.045f, POST_HEIGHT_M});
    for (int step = 0; step < 8; step++)
        demo_rope(&shape, arm_point(step), arm_point(step + 1), 0, 0.04f);
    DEMO_LATHE(&shape, arm_point(8), {0.38f, -0.24f}, {0.13f, -0.12f}, {0.08f, 0.05f}, {0, 0.06f});
    demo_paint(&shape, DEMO_BULB, 0);
    demo_ball(&shape, glms_vec3_add(arm_point(8), DEMO_VEC3(0, -0.34f, 0)), 0.19f);
    return demo_shape_finish(scene, &shape, "lamp post");
}

static void add_string(demo_shape *shape, vec3s from, vec3s to) {
    const float sag = 0.9f;
    demo_paint(shape, DEMO_PAINT, 0x141414);
    demo_rope(shape, from, to, sag, 0.012f);
    demo_paint(shape, DEMO_BULB, 0);
    for (int bulb = 1; bulb < BULBS_PER_STRING; bulb++) {
        vec3s point = demo_rope_point(from, to, sag, (float)bulb / BULBS_PER_STRING);
        point.y -= 0.06f;
        demo_ball(shape, point, 0.05f);
    }
}

static vec3s foot_of(int lamp) {
    return DEMO_VEC3(-1.5f, DEMO_QUAY_HEIGHT_M, 1.5f - 14.0f * (float)lamp);
}

void demo_add_lamps(demo_scene *scene) {
    const brume_mesh post = make_post(scene);
    const vec3s rise = DEMO_VEC3(0, POST_HEIGHT_M, 0);
    /* Clear of the globe, which would shade it. */
    const vec3s light = glms_vec3_add(arm_point(8), DEMO_VEC3(0, -0.66f, 0));
    demo_shape strings = {0};
    for (int lamp = 0; lamp < LAMP_COUNT; lamp++) {
        demo_place(scene, post, foot_of(lamp), 0);
        demo_add_lamplight(scene, glms_vec3_add(foot_of(lamp), light), 2400, 22);
        if (lamp > 0)
            add_string(&strings, glms_vec3_add(foot_of(lamp - 1), rise),
                       glms_vec3_add(foot_of(lamp), rise));
    }
    demo_place(scene, demo_shape_finish(scene, &strings, "strings of bulbs"), glms_vec3_zero(), 0);
}
