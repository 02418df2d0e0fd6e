/* The town that climbs the hills around the bay: a few designs of block, each a group of pieces
 * from the kit, so that all of its copies are drawn through one aggregate. Woods fill the rest. */
#include "cli/demo/kit.h"
#include "cli/demo/subjects.h"
#include "cli/demo/trees.h"

enum {
    DESIGN_COUNT = 7,
    TOWER_DESIGN = DESIGN_COUNT - 1,
    COLUMN_COUNT = 30,
    ROW_COUNT = 50
};

static const vec3s FIRST_LOT = {{126, 0, 330}}, LAMP_FOOT = {{4, 0, 9.9f}};
static const float PITCH_M = 20.5f;

typedef struct town {
    demo_scene *scene;
    demo_kit kit;
    demo_trees trees;
} town;

typedef struct block {
    const town *whole;
    brume_group group;
    int random; /* starts at its design, so that copies are equal */
} block;

static int pick(block *made, int count) {
    return (int)demo_random(&made->random, 0, (float)count) % count;
}

static void add_piece(block *made, brume_mesh mesh, vec3s position, double heading) {
    demo_place_in(made->whole->scene, made->group, mesh, position, heading);
}

/* Gives the middle of its ceiling. */
static vec3s add_storeys(block *made, vec3s foot, int count) {
    const brume_mesh *walls = made->whole->kit.walls[pick(made, DEMO_WALL_COLORS)];
    for (int storey = 0; storey < count; storey++, foot.y += DEMO_STOREY_M)
        for (int side = 0; side < 4; side++) {
            const int pattern = storey == 0 ? side : 1 + pick(made, DEMO_WALL_PATTERNS - 1);
            add_piece(made, walls[pattern], foot, 90 * side);
        }
    return foot;
}

static void add_house(block *made, vec3s foot, int least_storeys) {
    const demo_kit *kit = &made->whole->kit;
    const vec3s top = add_storeys(made, foot, least_storeys + pick(made, 3));
    const double heading = 90 * pick(made, 4);
    add_piece(made, kit->roofs[pick(made, DEMO_ROOF_COLORS)], top, heading);
    add_piece(made, kit->chimney, demo_placed_point(DEMO_VEC3(1.5f, 0, -1), top, heading), heading);
    if (pick(made, 2))
        add_piece(made, kit->dormer, demo_placed_point(DEMO_VEC3(0, 0.1f, 2), top, heading),
                  heading);
}

/* The back row is the taller, so that it looks over the front one. */
static void add_block(const town *whole, int design, vec3s foot, double heading) {
    const brume_group_desc desc = {
        .struct_size = sizeof desc,
        .label = "block",
        .transform = {.position = {foot.x, foot.y, foot.z}, .rotation = {0, heading}},
    };
    block made = {.whole = whole, .random = 1000 * design};
    DEMO_TRY(whole->scene, brume_group_create, &desc, &made.group);
    add_piece(&made, whole->kit.terrace, glms_vec3_zero(), 0);
    add_piece(&made, whole->kit.street_lamp, LAMP_FOOT, 90);
    for (int lot = 0; lot < 6; lot++) {
        const int column = lot % 3 - 1, row = lot / 3;
        const float shift_m = demo_random(&made.random, -0.9f, 0.9f);
        const vec3s place = DEMO_VEC3(6.5f * column + 0.2f * row, 0, 7.2f * row - 4.2f + shift_m);
        if (design == TOWER_DESIGN && lot == 1)
            add_piece(&made, whole->kit.spire, add_storeys(&made, place, 9), 0);
        else if (lot == 3 + design % 4)
            add_piece(&made, whole->trees.kinds[pick(&made, DEMO_TREE_KINDS)], place, 60 * lot);
        else
            add_house(&made, place, 3 - row);
    }
}

static bool is_clear_of_the_shore(vec3s foot, demo_ground ground) {
    const bool is_by_quay = foot.z < DEMO_QUAY_START_Z + 8 && foot.z > DEMO_QUAY_END_Z - 8;
    return ground.inland_m > (is_by_quay ? 34 : foot.z > 0 ? 30 : 13 + 10 * ground.wildness);
}

/* Houses face down the hill, and thin out towards the heights. Those around the harbour have real
 * lamps in front of them. */
static void settle(const town *whole, int column, int row) {
    vec3s foot = DEMO_VEC3(FIRST_LOT.x - PITCH_M * (column + 0.5f * (row % 2)), 0,
                           FIRST_LOT.z - PITCH_M * row);
    const demo_ground ground = demo_ground_at(foot.x, foot.z);
    if (!is_clear_of_the_shore(foot, ground))
        return;
    foot.y = ground.height_m;
    const float remoteness =
        glm_smoothstep(170, 420, ground.inland_m) + glm_smoothstep(-480, -640, foot.z);
    if (demo_hash(column, row, 1) < 0.08f + remoteness) {
        if (demo_woods_at(foot.x, foot.z) > 0.3f || remoteness < 0.3f)
            demo_add_grove(whole->scene, &whole->trees, foot, demo_hash(column, row, 4) < 0.4f);
        return;
    }
    const vec2s slope = demo_slope_at(foot.x, foot.z, 50);
    const float heading =
        glm_deg(atan2f(-slope.x, -slope.y)) + 24 * (demo_hash(column, row, 5) - 0.5f);
    const int design = demo_hash(column, row, 2) < 0.02f
                           ? TOWER_DESIGN
                           : (int)(demo_hash(column, row, 3) * TOWER_DESIGN);
    foot.y += 0.6f + 2 * glms_vec2_norm(slope);
    add_block(whole, design, foot, heading);
    if (ground.inland_m < 155 && foot.z < 125 && foot.z > -400) {
        const vec3s lamp = glms_vec3_add(LAMP_FOOT, DEMO_VEC3(0, DEMO_STREET_LAMP_M, 0));
        demo_add_lamplight(whole->scene, demo_placed_point(lamp, foot, heading), 1500, 17);
    }
}

void demo_add_town(demo_scene *scene) {
    const town whole = {scene, demo_make_kit(scene), demo_make_trees(scene)};
    for (int row = 0; row < ROW_COUNT; row++)
        for (int column = 0; column < COLUMN_COUNT; column++)
            settle(&whole, column, row);
}
