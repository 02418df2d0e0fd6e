#include "transcode/aggregate/simplify/sweep.h"

#include "base/median.h"
#include "transcode/aggregate/simplify/collapse.h"
#include "transcode/shared/sequence.h"

enum {
    COST_SAMPLES = 1024,
    MOST_SWEEPS = 6
};

/* Other edges are left to the queue. */
static bool is_plain(const brume_complex *complex, uint32_t edge) {
    return brume_edge_face_count(complex, edge) == 1 || brume_edge_face_count(complex, edge) == 2;
}

/* The cost that this share of the edges stays under. */
static float find_threshold(const brume_simplifier *simplifier, float share) {
    const brume_complex *complex = &simplifier->complex;
    float costs[COST_SAMPLES];
    uint32_t count = 0;
    for (uint32_t draw = 0; draw < complex->edge_count && count < COST_SAMPLES; draw++) {
        const uint32_t edge = brume_scramble(draw) % complex->edge_count;
        if (is_plain(complex, edge))
            costs[count++] = brume_plan_collapse(simplifier, edge).cost;
    }
    return count ? fminf(brume_quantile(costs, count, share), FLT_MAX) : 0;
}

static void sweep(brume_simplifier *simplifier, float threshold, uint32_t face_count) {
    const brume_complex *complex = &simplifier->complex;
    for (uint32_t edge = 0; edge < complex->edge_count && complex->face_count > face_count;
         edge++) {
        if (!is_plain(complex, edge) || brume_estimate_collapse(simplifier, edge) > threshold)
            continue;
        const brume_collapse collapse = brume_plan_collapse(simplifier, edge);
        if (collapse.cost <= threshold)
            brume_apply_collapse(simplifier, &collapse);
    }
}

void brume_sweep_towards(brume_simplifier *simplifier, uint32_t face_count) {
    for (int count = 0; count < MOST_SWEEPS; count++) {
        const float excess = 1 - (float)face_count / simplifier->complex.face_count;
        if (excess < 0.1F)
            return;
        /* Each collapse takes two faces and three edges, so a third of the excess would do. Many
         * cheap edges are neighbours, though, and only one of those goes. */
        sweep(simplifier, find_threshold(simplifier, excess / 2), face_count);
    }
}
