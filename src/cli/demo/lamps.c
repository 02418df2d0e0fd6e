/* The lanterns along the quay, the beach and the breakwater, and the strings of bulbs between them.
 */
#include "cli/demo/subjects.h"

enum {
    LAMP_COUNT = 9,
    BULBS_PER_STRING = 14
};

static const float POST_HEIGHT_M = 4.6f, ARM_RADIUS_M = 0.5f;
static const uint32_t IRON = 0x1c2824;

void demo_add_lamplight(demo_scene *scene, vec3s position, double candela, double range_m) {
    const brume_light_desc desc = {
        .label = "lamp",
        .color = {1, 0.46, 0.15},
        .intensity = candela,
        .radius_m = 0.04,
        .range_m = range_m,
    };
    demo_add_light(scene, position, glms_vec3_zero(), desc);
}

static vec3s arm_point(int step) {
    const float angle = GLM_PIf * (float)step / 8;
    return DEMO_VEC3(ARM_RADIUS_M * (cosf(angle) - 1), POST_HEIGHT_M + ARM_RADIUS_M * sinf(angle),
                     0);
}

/* Six panes under a cap. The bulb hangs just above the lamp, where the cap shades it anyway. */
static void add_lantern(demo_shape *shape, vec3s hook) {
    enum {
        SIDES = 6
    };
    DEMO_LATHE(shape, hook, {0.36f, -0.26f}, {0.13f, -0.1f}, {0.07f, 0.05f}, {0, 0.06f});
    for (int side = 0; side < SIDES; side++) {
        vec3s top[2], bottom[2];
        for (int end = 0; end < 2; end++) {
            const double heading = 360.0 * (side + end) / SIDES;
            top[end] = demo_placed_point(DEMO_VEC3(0.31f, -0.25f, 0), hook, heading);
            bottom[end] = demo_placed_point(DEMO_VEC3(0.17f, -0.85f, 0), hook, heading);
        }
        demo_paint(shape, DEMO_PAINT, IRON);
        demo_rope(shape, top[0], bottom[0], 0, 0.009f);
        demo_paint(shape, DEMO_LANTERN_GLASS, 0xfff4e0);
        DEMO_POLYGON(shape, bottom[0], bottom[1], top[1], top[0]);
    }
    demo_paint(shape, DEMO_BULB, 0);
    demo_ball(shape, glms_vec3_add(hook, DEMO_VEC3(0, -0.42f, 0)), 0.11f);
}

static brume_mesh make_post(demo_scene *scene) {
    demo_shape shape = {0};
    demo_paint(&shape, DEMO_PAINT, IRON);
    DEMO_LATHE(&shape, glms_vec3_zero(), {0.22f, 0}, {0.2f, 0.2f}, {0.13f, 0.3f}, {0.12f, 1},
               {0.15f, 1.06f}, {0.075f, 1.2f}, {0.045f, POST_HEIGHT_M});
    for (int step = 0; step < 8; step++)
        demo_rope(&shape, arm_point(step), arm_point(step + 1), 0, 0.04f);
    add_lantern(&shape, arm_point(8));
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
    return DEMO_VEC3(-1.5f, DEMO_QUAY_HEIGHT_M, 15.5f - 14.0f * (float)lamp);
}

static void add_post(demo_scene *scene, brume_mesh post, vec3s foot, double heading) {
    const vec3s light = glms_vec3_add(arm_point(8), DEMO_VEC3(0, -0.6f, 0));
    demo_place(scene, post, foot, heading);
    demo_add_lamplight(scene, demo_placed_point(light, foot, heading), 2200,
                       foot.z > DEMO_QUAY_START_Z ? 32 : 22);
}

void demo_add_lamps(demo_scene *scene) {
    const brume_mesh post = make_post(scene);
    const vec3s rise = DEMO_VEC3(0, POST_HEIGHT_M, 0);
    demo_shape strings = {0};
    for (int lamp = 0; lamp < LAMP_COUNT; lamp++) {
        add_post(scene, post, foot_of(lamp), 0);
        if (lamp > 0)
            add_string(&strings, glms_vec3_add(foot_of(lamp - 1), rise),
                       glms_vec3_add(foot_of(lamp), rise));
    }
    for (int lamp = 0; lamp < 4; lamp++) {
        add_post(scene, post, DEMO_VEC3(8 + 13.0f * lamp, 2.2f, DEMO_QUAY_END_Z + 2), -90);
        const float x = -14 - 5.5f * sqrtf(lamp), z = 32 + 14.0f * lamp;
        add_post(scene, post, DEMO_VEC3(x, demo_ground_at(x, z).height_m, z), 180);
    }
    demo_place(scene, demo_shape_finish(scene, &strings, "strings of bulbs"), glms_vec3_zero(), 0);
}
