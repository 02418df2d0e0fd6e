/* For C and GLSL. */
#ifndef BRUME_TEST_CACHE_LIST_LAYOUT_H
#define BRUME_TEST_CACHE_LIST_LAYOUT_H

#include "base/shared_types.h"

/* A hit to store, or to look up. */
BRUME_STRUCT(test_hit) {
    brume_vec3 position, direction;
    float length_m;
    brume_uint kind;
    brume_vec3 radiance;
    float weight;      /* for storing */
    float footprint_m; /* for looking up */
    brume_uint level;  /* that answered */
};
BRUME_BUFFER(test_hit, test_hit, 4);

#endif
