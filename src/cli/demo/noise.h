/* Repeatable randomness. */
#pragma once

#include <cglm/struct/vec3.h>
#include <cglm/struct/vec4.h>
#include <stdint.h>

#define DEMO_VEC3(x, y, z) ((vec3s){{(x), (y), (z)}})

/* From 0 to 1, and unrelated to that of any other cell. */
float demo_hash(int x, int y, int z);
/* The next of a sequence, between `low` and `high`. */
float demo_random(int *state, float low, float high);

/* Gradient noise, from about -1 to 1. With a `period` above 0 it repeats along x and y. */
float demo_noise(vec3s point, int period);
/* Its sum over octaves, each twice as fine and half as strong as the last. */
float demo_fractal(vec3s point, int octave_count, int period);
/* From 0 in its creases to about 1 on its rounded bulges. */
float demo_billows(vec3s point, int octave_count);
/* Packed balls: 1 at the centre of one, and about 0 in the gaps. It repeats as noise does. */
float demo_puffs(vec3s point, int period);
