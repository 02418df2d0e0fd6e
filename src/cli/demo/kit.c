#include "cli/demo/kit.h"

#include "cli/demo/window.h"

static const float HALF = DEMO_HOUSE_HALF_M;

/* A whole storey, with windows on all sides. Those that end up inside a neighbour cost nothing. */
static brume_mesh make_storey(demo_scene *scene, int color, int *random) {
    static const uint32_t colors[DEMO_WALL_COLORS] = {0xe0d4bc, 0xe0b060, 0xc88060,
                                                      0xd8c8b0, 0x94604c, 0x8ca0a8};
    demo_shape shape = {0};
    for (int side = 0; side < 4; side++) {
        for (int bay = -1; bay <= 1; bay++) {
            const float chance = demo_random(random, 0, 1);
            demo_add_window(&shape, DEMO_VEC3(2.1f * bay, 0.85f, HALF), 1.45f,
                            chance < 0.2f    ? DEMO_BRIGHT_GLASS
                            : chance < 0.38f ? DEMO_DIM_GLASS
                                             : DEMO_DARK_GLASS);
        }
        demo_shape_turn(&shape, 90);
    }
    demo_paint(&shape, color == 4 ? DEMO_BRICK : DEMO_PLASTER, colors[color]);
    demo_box(&shape, DEMO_VEC3(-HALF, 0, -HALF), DEMO_VEC3(HALF, DEMO_STOREY_M, HALF));
    return demo_shape_finish(scene, &shape, "storey");
}

/* Hipped, with its ridge along x. */
static void add_roof(demo_shape *shape, float half, float eaves, float ridge, uint32_t color) {
    const float hip = 0.45f * half;
    demo_paint(shape, DEMO_TILES, color);
    for (int side = 0; side < 2; side++) {
        DEMO_POLYGON(shape, {{-half, eaves, half}}, {{half, eaves, half}}, {{hip, ridge, 0}},
                     {{-hip, ridge, 0}});
        DEMO_POLYGON(shape, {{half, eaves, half}}, {{half, eaves, -half}}, {{hip, ridge, 0}});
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
    demo_box(&shape, DEMO_VEC3(-0.4f, 0, -0.6f), DEMO_VEC3(0.4f, 3.8f, 0.6f));
    for (int pot = -1; pot <= 1; pot += 2)
        DEMO_LATHE(&shape, DEMO_VEC3(0, 3.8f, 0.3f * pot), {0.16f, 0}, {0.12f, 0.55f});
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

static brume_mesh make_tree(demo_scene *scene, int *random) {
    demo_shape shape = {0};
    demo_paint(&shape, DEMO_PLASTER, 0x403024);
    demo_tube(&shape, DEMO_VEC3(0, -1, 0), DEMO_VEC3(0, 4, 0), 0.3f, 0.18f);
    for (int tuft = 0; tuft < 7; tuft++) {
        const float height = demo_random(random, 3.5f, 7.5f);
        demo_paint(&shape, DEMO_LAND, 0x30482c + 0x020402 * (uint32_t)tuft);
        demo_ball(&shape,
                  demo_placed_point(DEMO_VEC3(0.45f * (8 - height), height, 0), glms_vec3_zero(),
                                    137.5 * tuft),
                  demo_random(random, 1.3f, 2));
    }
    return demo_shape_finish(scene, &shape, "tree");
}

demo_kit demo_make_kit(demo_scene *scene) {
    static const uint32_t roof_colors[DEMO_ROOF_COLORS] = {0x9e5034, 0x84402c, 0x4a4a52};
    demo_kit kit;
    demo_shape shape = {0};
    int random = 300;
    for (int color = 0; color < DEMO_WALL_COLORS; color++)
        for (int pattern = 0; pattern < DEMO_WINDOW_PATTERNS; pattern++)
            kit.storeys[color][pattern] = make_storey(scene, color, &random);
    for (int color = 0; color < DEMO_ROOF_COLORS; color++) {
        add_roof(&shape, HALF + 0.4f, 0.1f, 3.1f, roof_colors[color]);
        kit.roofs[color] = demo_shape_finish(scene, &shape, "roof");
    }
    demo_paint(&shape, DEMO_STONE, 0x857d72);
    demo_box(&shape, DEMO_VEC3(-10, -12, -9), DEMO_VEC3(10, 0, 9));
    kit.terrace = demo_shape_finish(scene, &shape, "terrace");
    kit.chimney = make_chimney(scene);
    kit.dormer = make_dormer(scene);
    kit.spire = make_spire(scene);
    kit.tree = make_tree(scene, &random);
    return kit;
}
