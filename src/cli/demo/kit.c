#include "cli/demo/kit.h"

#include "cli/demo/window.h"

static const float HALF = DEMO_HOUSE_HALF_M;

static void add_shutters(demo_shape *shape, float x, uint32_t color) {
    demo_paint(shape, DEMO_PLANKS, color);
    for (int side = -1; side <= 1; side += 2) {
        const float middle = x + 0.78f * side;
        demo_box(shape, DEMO_VEC3(middle - 0.22f, 0.85f, HALF),
                 DEMO_VEC3(middle + 0.22f, 2.3f, HALF + 0.06f));
    }
}

static void add_balcony(demo_shape *shape) {
    const float half = 1.9f, front = HALF + 0.85f;
    demo_paint(shape, DEMO_STONE, 0xa09888);
    demo_box(shape, DEMO_VEC3(-half, 0.05f, HALF), DEMO_VEC3(half, 0.22f, front));
    demo_paint(shape, DEMO_PAINT, 0x24282a);
    for (int bar = 0; bar <= 14; bar++) {
        const float x = half * (bar / 7.0f - 1);
        demo_beam(shape, DEMO_VEC3(x, 0.2f, front), DEMO_VEC3(x, 1.15f, front), 0.035f, 0.035f);
    }
    demo_beam(shape, DEMO_VEC3(-half, 1.15f, front), DEMO_VEC3(half, 1.15f, front), 0.07f, 0.05f);
}

static void add_entrance(demo_shape *shape, uint32_t color) {
    demo_paint(shape, DEMO_PLANKS, color);
    demo_box(shape, DEMO_VEC3(-0.6f, 0, HALF), DEMO_VEC3(0.6f, 2.15f, HALF + 0.08f));
    demo_paint(shape, DEMO_CANVAS, color + 0x303030);
    DEMO_POLYGON(shape, {{-1.2f, 2.2f, HALF + 1.1f}}, {{1.2f, 2.2f, HALF + 1.1f}},
                 {{1.2f, 2.7f, HALF}}, {{-1.2f, 2.7f, HALF}});
}

static brume_mesh make_wall(demo_scene *scene, int color, int pattern, int *random) {
    static const uint32_t colors[DEMO_WALL_COLORS] = {0xe8dcc4, 0xe8b458, 0xf0e8e0, 0xe0a888,
                                                      0xa86048, 0x90b0c0, 0xd8d0a0};
    static const uint32_t shutter_colors[] = {0x305040, 0x344c68, 0x683428};
    demo_shape shape = {0};
    for (int bay = -1; bay <= 1; bay++) {
        const float chance = demo_random(random, 0, 1);
        if (pattern == 0 && bay == 0) {
            add_entrance(&shape, shutter_colors[color % 3]);
            continue;
        }
        demo_add_window(&shape, DEMO_VEC3(2.1f * bay, 0.85f, HALF), 1.45f,
                        chance < 0.13f   ? DEMO_BRIGHT_GLASS
                        : chance < 0.28f ? DEMO_DIM_GLASS
                                         : DEMO_DARK_GLASS);
        add_shutters(&shape, 2.1f * bay, shutter_colors[color % 3]);
    }
    if (pattern == DEMO_WALL_PATTERNS - 1)
        add_balcony(&shape);
    demo_paint(&shape, color == 4 ? DEMO_BRICK : DEMO_PLASTER, colors[color]);
    DEMO_POLYGON(&shape, {{-HALF, 0, HALF}}, {{HALF, 0, HALF}}, {{HALF, DEMO_STOREY_M, HALF}},
                 {{-HALF, DEMO_STOREY_M, HALF}});
    demo_box(&shape, DEMO_VEC3(-HALF, DEMO_STOREY_M - 0.12f, HALF),
             DEMO_VEC3(HALF + 0.06f, DEMO_STOREY_M, HALF + 0.06f));
    return demo_shape_finish(scene, &shape, "wall");
}

/* Hipped, with its ridge along x. */
static void add_roof(demo_shape *shape, float half, float eaves, float ridge, uint32_t color) {
    const float hip = 0.45f * half;
    demo_paint(shape, DEMO_TILES, color);
    for (int side = 0; side < 2; side++) {
        DEMO_POLYGON(shape, {{-half, eaves, half}}, {{half, eaves, half}}, {{hip, ridge, 0}},
                     {{-hip, ridge, 0}});
        DEMO_POLYGON(shape, {{half, eaves, half}}, {{half, eaves, -half}}, {{hip, ridge, 0}});
        for (int end = -1; end <= 1; end += 2)
            demo_rope(shape, DEMO_VEC3(half * end, eaves, half), DEMO_VEC3(hip * end, ridge, 0), 0,
                      0.03f * half);
        demo_rope(shape, DEMO_VEC3(0, ridge, 0), DEMO_VEC3(hip, ridge, 0), 0, 0.03f * half);
        demo_shape_turn(shape, 180);
    }
    demo_paint(shape, DEMO_PAINT, 0xb8b0a0);
    demo_box(shape, DEMO_VEC3(-half, eaves - 0.15f, -half), DEMO_VEC3(half, eaves, half));
}

static brume_mesh make_dormer(demo_scene *scene) {
    demo_shape shape = {0};
    add_roof(&shape, 1.1f, 1.7f, 2.4f, 0x5a4a48);
    demo_paint(&shape, DEMO_PLASTER, 0xd0c4ac);
    demo_box(&shape, DEMO_VEC3(-0.85f, 0, -1.6f), DEMO_VEC3(0.85f, 1.6f, 0.9f));
    demo_add_window(&shape, DEMO_VEC3(0, 0.45f, 0.9f), 0.95f, DEMO_DIM_GLASS);
    return demo_shape_finish(scene, &shape, "dormer");
}

static brume_mesh make_chimney(demo_scene *scene) {
    demo_shape shape = {0};
    demo_paint(&shape, DEMO_BRICK, 0x80483a);
    demo_box(&shape, DEMO_VEC3(-0.4f, 0, -0.6f), DEMO_VEC3(0.4f, 3.2f, 0.6f));
    for (int pot = -1; pot <= 1; pot += 2)
        DEMO_LATHE(&shape, DEMO_VEC3(0, 3.2f, 0.3f * pot), {0.16f, 0}, {0.12f, 0.55f});
    return demo_shape_finish(scene, &shape, "chimney");
}

static brume_mesh make_spire(demo_scene *scene) {
    demo_shape shape = {0};
    demo_paint(&shape, DEMO_STONE, 0xa09888);
    demo_box(&shape, DEMO_VEC3(-HALF - 0.3f, 0, -HALF - 0.3f),
             DEMO_VEC3(HALF + 0.3f, 0.6f, HALF + 0.3f));
    demo_paint(&shape, DEMO_PAINT, 0x4c8474);
    DEMO_LATHE(&shape, glms_vec3_zero(), {3.3f, 0.6f}, {3.1f, 2}, {2, 3.4f}, {1.3f, 5}, {0.6f, 9},
               {0.05f, 15});
    return demo_shape_finish(scene, &shape, "spire");
}

/* Its globe hangs above the light, which it would otherwise shut in. */
static brume_mesh make_street_lamp(demo_scene *scene) {
    const vec3s top = DEMO_VEC3(-0.6f, DEMO_STREET_LAMP_M + 0.7f, 0);
    demo_shape shape = {0};
    demo_paint(&shape, DEMO_PAINT, 0x1c2824);
    demo_rope(&shape, DEMO_VEC3(top.x, 0, 0), top, 0, 0.055f);
    demo_rope(&shape, top, DEMO_VEC3(0, top.y, 0), 0, 0.04f);
    demo_paint(&shape, DEMO_BULB, 0);
    demo_ball(&shape, DEMO_VEC3(0, DEMO_STREET_LAMP_M + 0.45f, 0), 0.24f);
    return demo_shape_finish(scene, &shape, "street lamp");
}

/* A retaining wall with buttresses and a parapet. */
static brume_mesh make_terrace(demo_scene *scene) {
    demo_shape shape = {0};
    demo_paint(&shape, DEMO_STONE, 0x988c7c);
    demo_box(&shape, DEMO_VEC3(-10.2f, -14, -8.5f), DEMO_VEC3(10.2f, 0, 10.5f));
    demo_box(&shape, DEMO_VEC3(-10.3f, 0, 10.2f), DEMO_VEC3(10.3f, 0.8f, 10.6f));
    for (int buttress = -2; buttress <= 2; buttress++)
        demo_beam(&shape, DEMO_VEC3(4.8f * buttress, -14, 11.8f),
                  DEMO_VEC3(4.8f * buttress, -0.4f, 10.3f), 0.9f, 1);
    return demo_shape_finish(scene, &shape, "terrace");
}

demo_kit demo_make_kit(demo_scene *scene) {
    static const uint32_t roof_colors[DEMO_ROOF_COLORS] = {0xb05c38, 0x984830, 0x5c5860};
    demo_kit kit;
    demo_shape shape = {0};
    int random = 300;
    for (int color = 0; color < DEMO_WALL_COLORS; color++)
        for (int pattern = 0; pattern < DEMO_WALL_PATTERNS; pattern++)
            kit.walls[color][pattern] = make_wall(scene, color, pattern, &random);
    for (int color = 0; color < DEMO_ROOF_COLORS; color++) {
        add_roof(&shape, HALF + 0.4f, 0.1f, 2.5f, roof_colors[color]);
        kit.roofs[color] = demo_shape_finish(scene, &shape, "roof");
    }
    kit.terrace = make_terrace(scene);
    kit.chimney = make_chimney(scene);
    kit.dormer = make_dormer(scene);
    kit.spire = make_spire(scene);
    kit.street_lamp = make_street_lamp(scene);
    return kit;
}
