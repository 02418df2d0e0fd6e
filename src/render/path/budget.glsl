/* Sharing a fixed number of paths among candidates, by their scores. */
#ifndef BRUME_BUDGET_GLSL
#define BRUME_BUDGET_GLSL

#include "render/path/budget_layout.h"

uniform budget_block {
    brume_budget_output budget;
};

const float LOG_SIZE_OFFSET = 64.0, LOG_SIZE_STEPS = 16.0;

void count_candidate(uint rank, float size_m) {
    uint log_size = subgroupAdd(
        uint(LOG_SIZE_STEPS * clamp(log2(size_m) + LOG_SIZE_OFFSET, 0.0, 2.0 * LOG_SIZE_OFFSET)));
    if (subgroupElect())
        atomicAdd(budget.at[0].log_size_sum, log_size);
    for (uint ranks = subgroupOr(1u << rank); ranks != 0u; ranks &= ranks - 1u) {
        uint count = subgroupBallotBitCount(subgroupBallot(rank == findLSB(ranks)));
        if (subgroupElect())
            atomicAdd(budget.at[0].rank_counts[findLSB(ranks)], count);
    }
}

/* Once the budget has been fitted. */
float chance_of_rank(uint rank) {
    return min(budget.at[0].chance_per_score * float(1u << rank), 1.0);
}

#endif
