/* For C and GLSL. */
#ifndef BRUME_INDIRECT_LAYOUT_H
#define BRUME_INDIRECT_LAYOUT_H

#include "base/shared_types.h"

BRUME_STRUCT(brume_indirect_settings) {
    brume_uint survey_stride_px;
    brume_uint uses_scores, uses_variance;
    brume_uint has_cache;  /* if not, a pixel with no path gets only what its ray hits */
    brume_uint traces_all; /* every pixel gets a path */
    brume_uint
        is_denoised;    /* if not, a lobe must make up for the frames in which it is not chosen */
    float traced_share; /* of the pixels; sharp reflections and paths come on top */
    float most_white;   /* that a stored hit may show as */
    float history_weight;
};

/* With the bits of BRUME_PATH_*. */
#define BRUME_RAY_HAS_SURFACE 0x100u
#define BRUME_RAY_IS_SKIPPED 0x200u
#define BRUME_RAY_IS_RESCUED 0x400u /* it missed the cache, and its path is in the second list */
#define BRUME_RAY_RANK_SHIFT 16u

/* A pixel's first indirect ray. Colours are RGBE, and over the albedo of its lobe. */
BRUME_STRUCT(brume_first_ray) {
    brume_uint light;  /* that is known already */
    brume_uint weight; /* of what comes along it */
    brume_uint tint;   /* of its hit */
    brume_uint direction;
    float distance_m;
    brume_uint path;              /* in the list, or BRUME_NONE */
    brume_uint spread_and_chance; /* of its lobe, as half floats */
    brume_uint flags;
};
BRUME_BUFFER(brume_first_ray, brume_first_ray, 16);

#endif
