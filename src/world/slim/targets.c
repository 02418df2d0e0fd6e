/* Each step from a level to the next finer one has a score: the visible error that it removes for
 * each triangle that it adds. The budget buys the best steps. Scores are sorted only into a
 * histogram of their logarithms, so the time is linear in the number of assemblies. */
#include "world/slim/targets.h"

#include "world/slim/sight.h"

#include <math.h>

enum {
    BINS_AN_OCTAVE = 16,
    BIN_COUNT = 128 * BINS_AN_OCTAVE,
    PREFETCH_AHEAD = 8
};

/* Against flicker, what is already drawn is favoured. */
static const int HELD_BINS = BINS_AN_OCTAVE;
static const float COARSER_ERROR_SHARE = 0.8f;
static const float ENTER_MARGIN = 0.05f, LEAVE_MARGIN = 0.08f; /* of the diagonal */

/* What is out of view shows only in shadows and reflections. */
static const float UNSEEN_PIXEL_SHARE = 0.25f;
static const float CRACK_PENALTY = 64, ABSENCE_PENALTY = 16;

/* A positive float's bits are nearly its logarithm. */
static int bins_of(float factor) {
    uint32_t bits;
    memcpy(&bits, &factor, sizeof bits);
    return (int)(bits / ((1u << (FLT_MANT_DIG - 1)) / BINS_AN_OCTAVE)) -
           (FLT_MAX_EXP - 1) * BINS_AN_OCTAVE;
}

void brume_targets_rate_levels(brume_aggregate *aggregate) {
    const brume_aggregate_table *table = &aggregate->table;
    const uint32_t count = table->level_count;
    float *errors = aggregate->visible_errors;
    for (uint32_t level = 0; level < count; level++)
        errors[level] = table->levels[level].mean_error * table->area *
                        (table->levels[level].moves_borders ? CRACK_PENALTY : 1);
    errors[count] = ABSENCE_PENALTY * fmaxf(errors[count - 1], table->area * sqrtf(table->area));
    /* The plan for memory relies on their being finite and in order. */
    for (uint32_t level = 0; level <= count; level++)
        errors[level] = fminf(fmaxf(errors[level], level ? errors[level - 1] : 0), FLT_MAX);
    for (uint32_t level = 0; level < count; level++) {
        const brume_level *row = &table->levels[level];
        brume_level_step *step = &aggregate->steps[level];
        step->triangles = row->triangle_count - (level + 1 < count ? row[1].triangle_count : 0);
        step->error = row->moves_borders ? INFINITY : row->error;
        step->gain_bins = bins_of((errors[level + 1] - errors[level]) / step->triangles);
        /* A poor step must not stand before a good one. */
        if (level > 0)
            step->gain_bins = BRUME_MAX(step->gain_bins, step[-1].gain_bins);
    }
}

/* Sets `is_in_view` and `is_entered`, and gives the pixels that a unit of its space spans. */
static float place_in_view(brume_assembly *assembly, const brume_sight *sight) {
    const float diagonal_m = assembly->diagonal_m;
    /* A coarse level may stand out of its source's bounds. */
    const brume_sighting seen =
        brume_sight_box(sight, assembly->center, assembly->half_size, LEAVE_MARGIN * diagonal_m);
    assembly->is_in_view = seen.is_in_view;
    assembly->is_entered =
        seen.distance_m < (assembly->is_entered ? LEAVE_MARGIN : ENTER_MARGIN) * diagonal_m;
    const float depth =
        sight->orthographic ? 1 : BRUME_MAX(seen.distance_m, ENTER_MARGIN * diagonal_m);
    const float pixels =
        assembly->scale * sight->focal_px / depth * (seen.is_in_view ? 1 : UNSEEN_PIXEL_SHARE);
    return pixels > 1e-12f ? BRUME_MIN(pixels, 1e12f) : 1e-12f;
}

/* It is seldom far from the last one. */
static uint8_t find_ideal(const brume_assembly *assembly, float tolerance) {
    const brume_level_step *steps = assembly->aggregate->steps;
    const uint32_t last = assembly->aggregate->table.level_count - 1;
    uint32_t level = BRUME_MIN(assembly->ideal, last);
    while (level > 0 && steps[level].error > tolerance)
        level--;
    while (level < last && steps[level + 1].error <= COARSER_ERROR_SHARE * tolerance)
        level++;
    return (uint8_t)level;
}

brume_survey_totals brume_targets_survey(const brume_assemblies *assemblies,
                                         const brume_viewer *viewer) {
    const brume_sight sight = brume_sight_of(viewer);
    brume_survey_totals totals = {0};
    for (size_t index = 0; index < assemblies->count; index++) {
        brume_assembly *assembly = assemblies->items[index];
        if (index + PREFETCH_AHEAD < assemblies->count) {
            __builtin_prefetch(&assemblies->items[index + PREFETCH_AHEAD]->aggregate);
            __builtin_prefetch(&assemblies->items[index + PREFETCH_AHEAD]->staged);
        }
        const brume_aggregate *aggregate = assembly->aggregate;
        const float pixels = place_in_view(assembly, &sight);
        /* Its error in pixels, times the pixels that it covers. */
        assembly->weight = pixels * pixels * pixels;
        const bool needs_interior = assembly->is_entered && !aggregate->settings.keeps_hidden;
        assembly->ideal = aggregate->table.level_count > 0 && !needs_interior
                              ? find_ideal(assembly, viewer->budget.error_px / pixels)
                              : BRUME_SHOWS_SOURCE;
        if (aggregate->state == BRUME_AGGREGATE_FAILED)
            continue;
        totals.grouped += assembly->source_triangle_count;
        if (assembly->is_in_view && needs_interior)
            totals.entered += assembly->source_triangle_count;
    }
    return totals;
}

/* Of the step from the next coarser level. */
static int bin_of_step(const brume_assembly *assembly, uint32_t level) {
    const int bin = BIN_COUNT / 2 + bins_of(assembly->weight) +
                    assembly->aggregate->steps[level].gain_bins +
                    HELD_BINS * (level >= assembly->target);
    return BRUME_MIN(BRUME_MAX(bin, 0), BIN_COUNT - 1);
}

/* Steps above `bin` are all bought, and of those in it as many as `spare_triangles` pay for. */
typedef struct cutoff {
    int bin;
    uint64_t spare_triangles;
} cutoff;

static cutoff find_cutoff(const brume_assemblies *assemblies, uint64_t triangle_count) {
    uint64_t costs[BIN_COUNT] = {0};
    for (size_t index = 0; index < assemblies->count; index++) {
        const brume_assembly *assembly = assemblies->items[index];
        const uint32_t end = assembly->is_in_view ? assembly->aggregate->table.level_count : 0;
        for (uint32_t level = assembly->ideal; level < end; level++)
            costs[bin_of_step(assembly, level)] += assembly->aggregate->steps[level].triangles;
    }
    cutoff found = {BIN_COUNT - 1, triangle_count};
    for (; found.bin >= 0 && costs[found.bin] <= found.spare_triangles; found.bin--)
        found.spare_triangles -= costs[found.bin];
    return found;
}

static uint8_t buy_steps(const brume_assembly *assembly, cutoff *limit) {
    const uint32_t count = assembly->aggregate->table.level_count;
    /* Out of view it costs nothing, and it may cast a shadow. */
    const uint32_t coarsest = count - !assembly->is_in_view;
    uint32_t level = BRUME_MIN(BRUME_MAX(assembly->target, assembly->ideal), coarsest);
    while (level < coarsest && bin_of_step(assembly, level) <= limit->bin)
        level++;
    for (; level > assembly->ideal; level--) {
        const int bin = bin_of_step(assembly, level - 1);
        const uint32_t cost =
            assembly->is_in_view ? assembly->aggregate->steps[level - 1].triangles : 0;
        if (bin < limit->bin || (bin == limit->bin && cost > limit->spare_triangles))
            break;
        limit->spare_triangles -= bin == limit->bin ? cost : 0;
    }
    return level == count ? BRUME_SHOWS_NOTHING : (uint8_t)level;
}

void brume_targets_choose(const brume_assemblies *assemblies, uint64_t triangle_count) {
    cutoff limit = find_cutoff(assemblies, triangle_count);
    for (size_t index = 0; index < assemblies->count; index++) {
        brume_assembly *assembly = assemblies->items[index];
        assembly->target = assembly->ideal == BRUME_SHOWS_SOURCE || limit.bin < 0
                               ? assembly->ideal
                               : buy_steps(assembly, &limit);
    }
}
