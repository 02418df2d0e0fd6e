/* The town on the hill across the bay: a few designs of block, each a group of overlapping pieces
 * from the kit, so that all of its copies are drawn through one aggregate. */
#include "cli/demo/kit.h"
#include "cli/demo/subjects.h"

enum {
    DESIGN_COUNT = 9,
    TOWER_DESIGN = DESIGN_COUNT - 1
};

static const vec3s HILL_TOP = {{-150, 105, -590}};
static const float HILL_WIDTH_M = 390, HILL_DEPTH_M = 270, BLOCK_PITCH_M = 23;

static float ground_height(float x, float z) {
    const float reach = hypotf((x - HILL_TOP.x) / HILL_WIDTH_M, (z - HILL_TOP.z) / HILL_DEPTH_M);
    const float roughness = demo_fractal(DEMO_VEC3(x / 170, z / 170, 0.5f), 4, 0);
    return (HILL_TOP.y + 4) * glm_smoothstep(1, -0.1f, reach) * (1 + 0.3f * roughness) - 4;
}

static vec3s hill_point(const void *user, float u, float v) {
    (void)user;
    const float x = HILL_TOP.x + (2 * u - 1) * HILL_WIDTH_M;
    const float z = HILL_TOP.z + (1 - 2 * v) * HILL_DEPTH_M;
    return DEMO_VEC3(x, ground_height(x, z), z);
}

typedef struct block {
    demo_scene *scene;
    const demo_kit *kit;
    brume_group group;
    int random; /* starts at its design, so that copies are equal */
} block;

static int pick(block *made, int count) {
    return (int)demo_random(&made->random, 0, (float)count) % count;
}

static void add_piece(block *made, brume_mesh mesh, vec3s position, double heading) {
    demo_place_in(made->scene, made->group, mesh, position, heading);
}

/* Gives the middle of its ceiling. */
static vec3s add_storeys(block *made, vec3s foot, int count) {
    const brume_mesh *patterns = made->kit->storeys[pick(made, DEMO_WALL_COLORS)];
    for (int storey = 0; storey < count; storey++, foot.y += DEMO_STOREY_M) {
        const brume_mesh mesh = patterns[pick(made, DEMO_WINDOW_PATTERNS)];
        add_piece(made, mesh, foot, 90 * pick(made, 4));
    }
    return foot;
}

static void add_house(block *made, vec3s foot) {
    const vec3s top = add_storeys(made, foot, 2 + pick(made, 3));
    const double heading = 90 * pick(made, 4);
    add_piece(made, made->kit->roofs[pick(made, DEMO_ROOF_COLORS)], top, heading);
    add_piece(made, made->kit->chimney, demo_placed_point(DEMO_VEC3(1.5f, 0, -1), top, heading),
              heading);
    if (pick(made, 2))
        add_piece(made, made->kit->dormer, demo_placed_point(DEMO_VEC3(0, 0.3f, 2), top, heading),
                  heading);
}

static void add_block(demo_scene *scene, const demo_kit *kit, int design, vec3s foot,
                      double heading) {
    const brume_group_desc desc = {
        .struct_size = sizeof desc,
        .label = "block",
        .transform = {.position = {foot.x, foot.y, foot.z}, .rotation = {0, heading}},
    };
    block made = {.scene = scene, .kit = kit, .random = 1000 * design};
    DEMO_TRY(scene, brume_group_create, &desc, &made.group);
    add_piece(&made, kit->terrace, glms_vec3_zero(), 0);
    for (int lot = 0; lot < 6; lot++) {
        const int column = lot % 3 - 1, row = lot / 3;
        const float shift_m = demo_random(&made.random, -1, 1);
        const vec3s place = DEMO_VEC3(6.2f * column + 0.2f * row, 0, 7.6f * row - 3.8f + shift_m);
        if (design == TOWER_DESIGN && lot == 1)
            add_piece(&made, kit->spire, add_storeys(&made, place, 8), 0);
        else if (pick(&made, 5))
            add_house(&made, place);
        else
            add_piece(&made, kit->tree, place, 60 * lot);
    }
}

void demo_add_town(demo_scene *scene) {
    demo_shape shape = {0};
    demo_paint(&shape, DEMO_LAND, 0x3c4830);
    demo_sheet(&shape, hill_point, NULL, 96, 64);
    demo_place(scene, demo_shape_finish(scene, &shape, "hill"), glms_vec3_zero(), 0);

    const demo_kit kit = demo_make_kit(scene);
    for (int row = 0; row * BLOCK_PITCH_M < HILL_DEPTH_M; row++)
        for (int column = 0; column * BLOCK_PITCH_M < 1.5f * HILL_WIDTH_M; column++) {
            const float x = HILL_TOP.x + HILL_WIDTH_M - BLOCK_PITCH_M * (column + 0.5f * (row % 2));
            const float z = HILL_TOP.z + BLOCK_PITCH_M * row, y = ground_height(x, z);
            /* It thins out towards the summit. */
            if (y < -1.5f || demo_hash(column, row, 1) < 0.05f + 0.45f * y / HILL_TOP.y)
                continue;
            const int design = demo_hash(column, row, 2) < 0.035f
                                   ? TOWER_DESIGN
                                   : (int)(demo_hash(column, row, 3) * TOWER_DESIGN);
            add_block(scene, &kit, design, DEMO_VEC3(x, fmaxf(y + 1, 1.5f), z),
                      180 * (column % 2) + 50 * demo_noise(DEMO_VEC3(x / 90, z / 90, 0.5f), 0));
        }
}
