#include "export/shares.h"

#include <math.h>

enum {
    SOLID_TRIANGLES = 4, /* the fewest that enclose a volume */
    STEPS_A_LEVEL = 4
};

/* More triangles for every copy of a design. The step from none also brings the copies in. */
typedef struct step {
    uint32_t design, from, to;
    double gain; /* the error that each triangle removes */
} step;

typedef BRUME_ARRAY(step) step_list;

typedef struct curve_point {
    double triangles, mean_error;
} curve_point;

/* Triangles beyond these would have nothing to show. */
static uint32_t count_useful(const brume_export_design *design,
                             const brume_aggregate_table *table) {
    if (table->level_count == 0)
        return (uint32_t)design->triangle_count;
    return BRUME_MAX(table->source_triangle_count - table->hidden_triangle_count,
                     table->levels[0].triangle_count);
}

/* An error over an area grows with the cube of the scale. */
static double mean_cubed_scale(const brume_export_design *design) {
    double sum = 0;
    for (size_t copy = 0; copy < design->copies.count; copy++)
        sum += pow(design->copies.items[copy].scale, 3);
    return sum / (double)design->copies.count;
}

/* Steps are taken in the order of their gains, so one that gains more than its predecessor is
 * joined to it: the curve becomes its convex hull. */
static void push_convex(step_list *steps, step next) {
    while (steps->count > 0) {
        const step last = steps->items[steps->count - 1];
        if (last.from == 0 || last.gain >= next.gain)
            break;
        next.gain = (last.gain * (last.to - last.from) + next.gain * (next.to - next.from)) /
                    (next.to - last.from);
        next.from = last.from;
        steps->count--;
    }
    brume_array_push(steps, next);
}

/* Between levels the error falls about as a power of the triangles. Its root interpolates nearly as
 * well as its logarithm would, and allows an error of zero. */
static curve_point interpolate(curve_point coarse, curve_point fine, double along) {
    const double root = (1 - along) * sqrt(coarse.mean_error) + along * sqrt(fine.mean_error);
    return (curve_point){round(coarse.triangles * pow(fine.triangles / coarse.triangles, along)),
                         root * root};
}

/* Continues the design of the latest step from `*at` to `fine`. */
static void add_stretch(step_list *steps, curve_point *at, curve_point fine, double weight) {
    const curve_point coarse = *at;
    for (int index = 1; index <= STEPS_A_LEVEL; index++) {
        const curve_point next = interpolate(coarse, fine, (double)index / STEPS_A_LEVEL);
        if (next.triangles <= at->triangles)
            continue;
        const double gain =
            weight * (at->mean_error - next.mean_error) / (next.triangles - at->triangles);
        push_convex(steps, (step){steps->items[steps->count - 1].design, (uint32_t)at->triangles,
                                  (uint32_t)next.triangles, gain});
        *at = next;
    }
}

/* Its first step is to `first_count`, if it has use for so many. */
static void add_curve(step_list *steps, uint32_t index, const brume_export_design *design,
                      const brume_aggregate_table *table, uint32_t first_count) {
    const uint32_t useful = count_useful(design, table);
    if (useful == 0)
        return;
    const uint32_t fewest = BRUME_MIN(useful, first_count);
    const double weight = table->area * mean_cubed_scale(design);
    brume_array_push(steps, (step){index, 0, fewest, weight * design->size / fewest});
    curve_point at = {fewest, 0};
    for (uint32_t level = table->level_count; level-- > 0;) {
        const curve_point point = {table->levels[level].triangle_count,
                                   table->levels[level].mean_error};
        if (at.triangles == fewest)
            at.mean_error = point.mean_error * point.triangles / fewest;
        add_stretch(steps, &at, point, weight);
    }
    add_stretch(steps, &at, (curve_point){useful, 0}, weight);
}

/* No design gets detail while another is still missing. */
static int compare_steps(const void *first, const void *second) {
    const step *a = first, *b = second;
    if ((a->from == 0) != (b->from == 0))
        return a->from == 0 ? -1 : 1;
    if (a->gain != b->gain)
        return a->gain > b->gain ? -1 : 1;
    if (a->from != b->from)
        return a->from < b->from ? -1 : 1;
    return (a->design > b->design) - (a->design < b->design);
}

/* As much of the step as `left` pays for. Gives what it cost. */
static uint64_t take_step(const step *next, const brume_export_design *design, uint64_t left,
                          brume_export_share *share) {
    if (next->from == 0) {
        share->triangle_count = BRUME_MIN(next->to, left);
        share->copy_count = BRUME_MIN(design->copies.count, left / share->triangle_count);
        return share->triangle_count * share->copy_count;
    }
    const uint32_t added = BRUME_MIN(next->to - next->from, left / share->copy_count);
    share->triangle_count += added;
    return added * share->copy_count;
}

/* Meshes with morph targets cannot be simplified and keep them. They stay whole while they take at
 * most half of the triangles, or only those that the others have no use for. Gives their total. */
static uint64_t keep_morphs(const brume_export_designs *designs,
                            const brume_export_aggregate *aggregates, uint64_t triangle_count,
                            brume_export_share *shares) {
    uint64_t others = 0, kept = 0;
    for (size_t index = 0; index < designs->count; index++)
        if (!designs->items[index].morphing)
            others += count_useful(&designs->items[index], &aggregates[index].table) *
                      designs->items[index].copies.count;
    const uint64_t allowed = triangle_count - BRUME_MIN(others, triangle_count / 2);
    for (size_t index = 0; index < designs->count; index++) {
        const brume_export_design *design = &designs->items[index];
        if (!design->morphing)
            continue;
        const brume_export_share whole = {design->morphing->triangle_count, design->copies.count,
                                          true};
        if (kept + whole.triangle_count * whole.copy_count > allowed)
            continue;
        shares[index] = whole;
        kept += whole.triangle_count * whole.copy_count;
    }
    return kept;
}

brume_export_share *brume_export_share_out(const brume_export_designs *designs,
                                           const brume_export_aggregate *aggregates,
                                           uint64_t triangle_count) {
    brume_export_share *shares = brume_allocate(designs->count, sizeof *shares);
    uint64_t left = triangle_count - keep_morphs(designs, aggregates, triangle_count, shares);
    const uint32_t first_count =
        BRUME_MIN(BRUME_MAX(left / designs->copy_count, 1), SOLID_TRIANGLES);
    step_list steps = {0};
    for (uint32_t index = 0; index < designs->count; index++)
        if (!shares[index].keeps_morphs)
            add_curve(&steps, index, &designs->items[index], &aggregates[index].table, first_count);
    if (steps.count)
        qsort(steps.items, steps.count, sizeof *steps.items, compare_steps);
    for (size_t index = 0; index < steps.count && left > 0; index++) {
        const step *next = &steps.items[index];
        left -= take_step(next, &designs->items[next->design], left, &shares[next->design]);
    }
    free(steps.items);
    return shares;
}
