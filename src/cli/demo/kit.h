/* The pieces that the town is put together from. Each stands on its origin and faces +z. */
#pragma once

#include "cli/demo/scene.h"

#define DEMO_STOREY_M 2.8f
#define DEMO_HOUSE_HALF_M 3.3f
#define DEMO_STREET_LAMP_M 4.2f

enum {
    DEMO_WALL_COLORS = 7,
    DEMO_WALL_PATTERNS = 6, /* the first has a door, and the last a balcony */
    DEMO_ROOF_COLORS = 3
};

typedef struct demo_kit {
    /* One side of one storey, placed from the middle of the house. */
    brume_mesh walls[DEMO_WALL_COLORS][DEMO_WALL_PATTERNS];
    brume_mesh roofs[DEMO_ROOF_COLORS];
    brume_mesh terrace; /* its top is at its origin */
    brume_mesh chimney, dormer, spire, street_lamp;
} demo_kit;

demo_kit demo_make_kit(demo_scene *scene);
