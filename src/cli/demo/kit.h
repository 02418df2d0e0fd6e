/* The pieces that the town is put together from. Each stands on its origin and faces +z. */
#pragma once

#include "cli/demo/scene.h"

#define DEMO_STOREY_M 2.8f
#define DEMO_HOUSE_HALF_M 3.5f

enum {
    DEMO_WALL_COLORS = 6,
    DEMO_WINDOW_PATTERNS = 4,
    DEMO_ROOF_COLORS = 3
};

typedef struct demo_kit {
    brume_mesh storeys[DEMO_WALL_COLORS][DEMO_WINDOW_PATTERNS];
    brume_mesh roofs[DEMO_ROOF_COLORS];
    brume_mesh terrace; /* its top is at its origin */
    brume_mesh chimney, dormer, spire, tree;
} demo_kit;

demo_kit demo_make_kit(demo_scene *scene);
