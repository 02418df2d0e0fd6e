#include "cli/demo/trees.h"

#include "cli/demo/land.h"
#include "cli/demo/shape.h"

typedef struct species {
    float lowest_m, highest_m; /* of its tufts */
    float spread_m;            /* of the lowest from the trunk */
    vec3s tuft_radii;
    uint32_t color;
} species;

static brume_mesh make_tree(demo_scene *scene, const species *kind) {
    enum {
        TUFT_COUNT = 7
    };
    demo_shape shape = {0};
    for (int tuft = 0; tuft < TUFT_COUNT; tuft++) {
        const float rise = (float)tuft / (TUFT_COUNT - 1),
                    height_m = glm_lerp(kind->lowest_m, kind->highest_m, rise);
        const vec3s center =
            demo_placed_point(DEMO_VEC3(kind->spread_m * sqrtf(1 - rise), height_m, 0),
                              glms_vec3_zero(), 137.5 * tuft);
        demo_paint(&shape, DEMO_LEAVES, kind->color + 0x020301 * (uint32_t)tuft);
        demo_lump(&shape, center, glms_vec3_scale(kind->tuft_radii, 1 - 0.35f * rise * rise));
        demo_paint(&shape, DEMO_ROCK, 0x483628);
        demo_rope(&shape, DEMO_VEC3(0, 0.6f * kind->lowest_m, 0), center, 0, 0.055f);
    }
    demo_tube(&shape, DEMO_VEC3(0, -3, 0), DEMO_VEC3(0, kind->lowest_m, 0), 0.3f, 0.14f);
    return demo_shape_finish(scene, &shape, "tree");
}

demo_trees demo_make_trees(demo_scene *scene) {
    static const species kinds[DEMO_TREE_KINDS] = {
        {3.2f, 6.8f, 2, {{2, 1.6f, 2}}, 0x506830},
        {7.5f, 9.5f, 2.6f, {{2.2f, 1.1f, 2.2f}}, 0x446038},
        {2.2f, 10, 0.25f, {{1.1f, 2.4f, 1.1f}}, 0x34502c},
    };
    demo_trees trees;
    for (int kind = 0; kind < DEMO_TREE_KINDS; kind++)
        trees.kinds[kind] = make_tree(scene, &kinds[kind]);
    return trees;
}

/* A shear lays it on the slope and keeps its trees upright, so all copies are still one design. */
void demo_add_grove(demo_scene *scene, const demo_trees *trees, vec3s middle, int design) {
    enum {
        TREE_COUNT = 11
    };
    const vec2s slope = demo_slope_at(middle.x, middle.z, 16);
    const float turn = 2 * GLM_PIf * demo_hash((int)middle.x, (int)middle.z, 0), c = cosf(turn),
                s = sinf(turn);
    const brume_group_desc desc = {
        .struct_size = sizeof desc,
        .label = "grove",
        .transform.matrix = {c, slope.x * c - slope.y * s, -s, 0, 0, 1, 0, 0, s,
                             slope.x * s + slope.y * c, c, 0, middle.x, middle.y, middle.z, 1},
    };
    brume_group grove = {0};
    DEMO_TRY(scene, brume_group_create, &desc, &grove);
    for (int tree = 0; tree < TREE_COUNT; tree++) {
        const vec3s reach =
            DEMO_VEC3(3.4f * sqrtf(tree + 0.5f), -2 * demo_hash(tree, design, 1), 0);
        const int kind = demo_hash(tree, design, 2) < 0.7f ? design : tree;
        demo_place_in(scene, grove, trees->kinds[kind % DEMO_TREE_KINDS],
                      demo_placed_point(reach, glms_vec3_zero(), 137.5 * tree), 50 * tree);
    }
}
