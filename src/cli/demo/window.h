/* Sash windows, for every kind of house. */
#pragma once

#include "cli/demo/shape.h"

/* A metre wide, in a wall that faces +z. `sill` is the middle of its lower edge. */
void demo_add_window(demo_shape *shape, vec3s sill, float height, demo_finish glass);
