/* The breakwater, and the lighthouse at its end. */
#include "cli/demo/subjects.h"

static const vec3s FOOT = {{59, 3, DEMO_QUAY_END_Z}};
static const float GALLERY_M = 17, LANTERN_M = 19.2f;

static void add_breakwater(demo_scene *scene) {
    demo_shape shape = {0};
    demo_paint(&shape, DEMO_STONE, 0x78726a);
    demo_box(&shape, DEMO_VEC3(-1, -1, FOOT.z - 2.5f), DEMO_VEC3(FOOT.x, 2.2f, FOOT.z + 2.5f));
    DEMO_LATHE(&shape, FOOT, {6.4f, -4}, {5.6f, 0}, {0, 0});
    int random = 0;
    for (int rock = 0; rock < 260; rock++) {
        const float out = demo_random(&random, 0, 1), size = demo_random(&random, 0.7f, 1.4f);
        const float along = demo_random(&random, 0, 1), height = 0.8f - 1.3f * out;
        const vec3s center = rock < 70
                                 ? demo_placed_point(DEMO_VEC3(6.5f + 3 * out, height - FOOT.y, 0),
                                                     FOOT, 360 * along)
                                 : DEMO_VEC3(along * FOOT.x, height,
                                             FOOT.z + (3 + 2.5f * out) * (rock % 2 ? 1 : -1));
        demo_paint(&shape, DEMO_ROCK, 0x484440 + 0x010101 * (uint32_t)(40 * (1 - out)));
        demo_lump(&shape, center, DEMO_VEC3(1.2f * size, 0.85f * size, size));
    }
    demo_place(scene, demo_shape_finish(scene, &shape, "breakwater"), glms_vec3_zero(), 0);
}

static void add_lantern(demo_shape *shape) {
    const vec3s gallery = DEMO_VEC3(0, GALLERY_M, 0);
    demo_paint(shape, DEMO_PAINT, 0x24282c);
    DEMO_LATHE(shape, gallery, {1.7f, -0.9f}, {2.7f, -0.15f}, {2.7f, 0}, {1.4f, 0}, {1.4f, 1.2f});
    DEMO_LATHE(shape, gallery, {2.6f, 1}, {2.6f, 1.1f});
    DEMO_LATHE(shape, gallery, {1.7f, 3.2f}, {1.3f, 3.9f}, {0.6f, 4.5f}, {0.1f, 4.7f},
               {0.03f, 6.2f});
    for (int bar = 0; bar < 16; bar++) {
        const float radius = bar % 2 ? 2.6f : 1.35f;
        const vec3s foot = demo_placed_point(DEMO_VEC3(radius, 0, 0), gallery, 22.5 * bar);
        demo_rope(shape, foot, glms_vec3_add(foot, DEMO_VEC3(0, bar % 2 ? 1.1f : 3.3f, 0)), 0,
                  0.055f);
    }
    demo_paint(shape, DEMO_LANTERN_GLASS, 0xffffff);
    DEMO_LATHE(shape, gallery, {1.25f, 1.2f}, {1.25f, 3.3f});
    demo_paint(shape, DEMO_BULB, 0);
    demo_ball(shape, DEMO_VEC3(0, LANTERN_M, 0), 0.8f);
}

static brume_mesh make_tower(demo_scene *scene) {
    enum {
        BANDS = 5
    };
    demo_shape shape = {0};
    for (int band = 0; band < BANDS; band++) {
        const float low = (float)band / BANDS, high = (float)(band + 1) / BANDS;
        demo_paint(&shape, DEMO_PAINT, band % 2 ? 0xc03424 : 0xf4f0e8);
        DEMO_LATHE(&shape, glms_vec3_zero(), {glm_lerp(2.9f, 1.7f, low), GALLERY_M * low},
                   {glm_lerp(2.9f, 1.7f, high), GALLERY_M * high});
        demo_paint(&shape, DEMO_DIM_GLASS, 0);
        if (band % 2 == 0)
            demo_box(&shape, DEMO_VEC3(-0.25f, GALLERY_M * low + 1.1f, 0),
                     DEMO_VEC3(0.25f, GALLERY_M * low + 2.1f, glm_lerp(2.9f, 1.7f, low)));
    }
    add_lantern(&shape);
    return demo_shape_finish(scene, &shape, "lighthouse");
}

/* One turn in DEMO_SECONDS. It starts inside the lens, which must not shade it. */
static void add_beam(demo_scene *scene, double heading) {
    enum {
        STEPS = 32
    };
    double times[STEPS + 1], directions[STEPS + 1][3];
    for (int key = 0; key <= STEPS; key++) {
        const double radians = (heading / 180 + 2.0 * (key % STEPS) / STEPS) * GLM_PI;
        times[key] = DEMO_SECONDS * key / STEPS;
        directions[key][0] = cos(radians);
        directions[key][1] = -0.02;
        directions[key][2] = -sin(radians);
    }
    const brume_track_desc track = {
        .struct_size = sizeof track,
        .field = BRUME_FIELD_DIRECTION,
        .curve = BRUME_CURVE_SMOOTH,
        .loop = true,
        .key_count = STEPS + 1,
        .times = times,
        .values = directions[0],
    };
    const brume_light_desc beam = {
        .label = "beam",
        .kind = BRUME_LIGHT_SPOT,
        .color = {1, 0.85, 0.6},
        .intensity = 3e6,
        .range_m = 250,
        .inner_angle = 0,
        .outer_angle = 11,
        .no_opaque_shadows = true,
    };
    const vec3s lens = glms_vec3_add(FOOT, DEMO_VEC3(0, LANTERN_M, 0));
    DEMO_TRY(scene, brume_object_animate, demo_add_light(scene, lens, glms_vec3_zero(), beam).id,
             &track);
}

void demo_add_lighthouse(demo_scene *scene) {
    add_breakwater(scene);
    demo_place(scene, make_tower(scene), FOOT, -25);
    add_beam(scene, 112);
    add_beam(scene, 292);
}
