/* The lie of the land: a beach, the quay, a bay under a headland, and mountains beyond. */
#pragma once

#include "cli/demo/noise.h"

#include <cglm/struct/vec2.h>

#define DEMO_QUAY_START_Z 22.0f   /* where the beach ends */
#define DEMO_QUAY_END_Z (-118.0f) /* where the breakwater starts */
#define DEMO_QUAY_BACK_X (-34.0f)

typedef struct demo_ground {
    float height_m;
    float inland_m; /* from the waterline; negative at sea */
    float wildness; /* 0 by the beach and the quay, and 1 where cliffs stand in the sea */
} demo_ground;

demo_ground demo_ground_at(float x, float z);
/* The rise along x and along z for each metre, over a stretch of that length. */
vec2s demo_slope_at(float x, float z, float stretch_m);
/* From 0 in the open to 1 in a wood. */
float demo_woods_at(float x, float z);
