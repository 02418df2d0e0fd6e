/* Hulls. The bow points along +x, and the waterline is at y = 0. */
#pragma once

#include "cli/demo/shape.h"

typedef struct demo_hull {
    float length_m, beam_m;
    float freeboard_m; /* amidships; the ends rise higher */
    demo_finish finish;
    uint32_t color, stripe_color;
} demo_hull;

/* With its deck, a little below the rail. */
void demo_add_hull(demo_shape *shape, const demo_hull *hull);
/* A point of the rail, with `along` from 0 at the stern to 1, and `side` -1 or 1. */
vec3s demo_rail_point(const demo_hull *hull, float along, float side);
