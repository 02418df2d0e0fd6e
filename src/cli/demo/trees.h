/* Trees, alone and in groves. */
#pragma once

#include "cli/demo/scene.h"

enum {
    DEMO_TREE_KINDS = 3
};

/* An oak, a stone pine and a cypress. */
typedef struct demo_trees {
    brume_mesh kinds[DEMO_TREE_KINDS];
} demo_trees;

demo_trees demo_make_trees(demo_scene *scene);
/* About twenty metres across, on the ground at that place. */
void demo_add_grove(demo_scene *scene, const demo_trees *trees, vec3s middle, int design);
