/* A material for each finish, with generated textures. */
#pragma once

#include "cli/demo/scene.h"

void demo_add_materials(demo_scene *scene);

/* Gives sRGB and alpha from 0 to 1, for u and v from 0 to 1. */
typedef vec4s demo_painter(const void *user, float u, float v);
brume_texture demo_add_picture(demo_scene *scene, const char *label, demo_painter *painter,
                               const void *user);

/* The length over which the finish's textures repeat. */
float demo_tile_size_m(demo_finish finish);
