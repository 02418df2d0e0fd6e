/* A snapshot's triangles in Embree, posed and placed in double precision. */
#pragma once

#include "world/snapshot.h"

typedef struct test_ray {
    brume_vec3 origin, direction;
} test_ray;

typedef struct test_hit {
    float distance;
    uint32_t instance, triangle; /* BRUME_NONE for a miss */
    uint16_t weights[2];         /* of the second and third corners, as UNORMs */
} test_hit;

/* The rays start relative to `eye`. */
void oracle_trace(const brume_snapshot *snapshot, brume_dvec3 eye, const test_ray *rays,
                  size_t count, test_hit *hits);
