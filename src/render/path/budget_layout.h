/* For C and GLSL. */
#ifndef BRUME_BUDGET_LAYOUT_H
#define BRUME_BUDGET_LAYOUT_H

#include "base/shared_types.h"

/* A candidate of rank n has a score of 2^n. */
#define BRUME_BUDGET_RANKS 16u

BRUME_STRUCT(brume_budget) {
    float typical_size_m; /* the geometric mean over the candidates; first, for the cache to point
                             at */
    float chance_per_score;
    brume_uint rank_counts[BRUME_BUDGET_RANKS];
    brume_uint log_size_sum;
    brume_uint taken_count; /* for its user */
};
BRUME_BUFFER(brume_budget, brume_budget, 4);

#endif
