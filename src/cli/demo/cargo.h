/* Heaps of crates and barrels. */
#pragma once

#include "cli/demo/shape.h"

typedef struct demo_cargo {
    brume_mesh barrel, crate;
    int random;
    size_t heap_count;
} demo_cargo;

demo_cargo demo_make_cargo(demo_scene *scene);
/* About three metres across, and unlike the one before it. */
void demo_add_heap(demo_scene *scene, demo_cargo *cargo, vec3s middle);
