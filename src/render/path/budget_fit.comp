#version 460
/* Scales the scores to the budget. What the highest ranks cannot use goes to the others. */
#include "gpu/dispatch.glsl"

#include "render/path/budget.glsl"

uniform fit_block {
    float affordable_count;
};

void main() {
    if (thread_index() > 0u)
        return;
    float count = 0.0, score = 0.0, scores_up_to[BRUME_BUDGET_RANKS];
    for (uint rank = 0u; rank < BRUME_BUDGET_RANKS; rank++) {
        count += float(budget.at[0].rank_counts[rank]);
        score += float(budget.at[0].rank_counts[rank]) * float(1u << rank);
        scores_up_to[rank] = score;
    }
    float left = affordable_count, chance_per_score = 1.0;
    for (uint rank = BRUME_BUDGET_RANKS; rank-- > 0u;) {
        if (left * float(1u << rank) < scores_up_to[rank]) {
            chance_per_score = left / scores_up_to[rank];
            break;
        }
        left -= float(budget.at[0].rank_counts[rank]);
    }
    budget.at[0].chance_per_score = chance_per_score;
    budget.at[0].typical_size_m = exp2(
        float(budget.at[0].log_size_sum) / (LOG_SIZE_STEPS * max(count, 1.0)) - LOG_SIZE_OFFSET);
}
