/* A material for each finish, with generated textures. */
#pragma once

#include "cli/demo/scene.h"

void demo_add_materials(demo_scene *scene);
/* The length over which the finish's textures repeat. */
float demo_tile_size_m(demo_finish finish);
