/* Sails, which belly towards +z. */
#pragma once

#include "cli/demo/shape.h"

typedef struct demo_sail {
    vec3s tack, clew;   /* the lower corners, fore and aft */
    vec3s throat, peak; /* the upper ones */
    float burnt;        /* the share that has gone, from below */
} demo_sail;

void demo_add_sail(demo_shape *shape, const demo_sail *sail);
