/* What covers the ground where no picture is given: a dry, rocky coast with the sea at 0. */
#pragma once

#include "base/shared_types.h"

/* About where sand gives way to soil. */
#define BRUME_BEACH_TOP_M 1.8F

typedef struct brume_ground_site {
    brume_vec2 place_m;
    float height_m;
    brume_vec2 slope; /* the rise for each metre along X and along Z */
    float convexity;  /* the slope lost from one side to the other: above 0 on a ridge */
} brume_ground_site;

/* A linear albedo, without the detail that samples `spacing_m` apart cannot show. */
brume_vec3 brume_cover_albedo(const brume_ground_site *site, float spacing_m);
