/* A hierarchy of right triangles, each halved until it is near enough to the ground, after Evans,
 * Kirkpatrick and Townsend, "Right-triangulated irregular networks", 2001.
 *
 * The two triangles on a hypotenuse split together, and only after their parents. That holds across
 * tiles too, so no tolerance leaves a crack. */
#pragma once

#include "transcode/terrain/ground.h"

typedef struct brume_triangulation {
    const brume_ground *ground;
    /* At the middle of each hypotenuse: the tolerance under which it splits. Spans whole tiles. */
    brume_ground_field errors_m;
} brume_triangulation;

/* Three for each triangle, counter-clockwise from above. */
typedef BRUME_ARRAY(brume_grid_point) brume_grid_corners;

/* The ground outlives it. The caller frees the errors. */
brume_triangulation brume_triangulation_create(const brume_ground *ground);

/* About how many triangles all tiles have together. */
size_t brume_triangulation_count(const brume_triangulation *triangulation, float tolerance_m);

/* The caller frees the corners. */
brume_grid_corners brume_triangulate_tile(const brume_triangulation *triangulation, size_t tile,
                                          float tolerance_m);
