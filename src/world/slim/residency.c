#include "world/slim/residency.h"

/* Against flicker, a level that is held is favoured. */
static const double HELD_FACTOR = 2;

typedef struct candidate {
    brume_aggregate *aggregate;
    uint32_t level;
    uint32_t rank; /* breaks ties */
    double gain_per_byte;
} candidate;

typedef BRUME_ARRAY(candidate) candidates;

/* The count of levels, if none is wanted. */
static uint32_t finest_target(const brume_aggregate *aggregate) {
    uint32_t level = 0;
    while (level < aggregate->table.level_count && aggregate->demands[level] == 0)
        level++;
    return level;
}

/* An assembly shows the first level in memory that is no finer than its target. So a new level
 * serves those that want it or a finer one, back to the nearest that is `taken`. */
static double gain_per_byte(const brume_aggregate *aggregate, uint32_t level, uint32_t taken) {
    uint32_t coarser = level + 1;
    while (coarser < aggregate->table.level_count && !(taken >> coarser & 1))
        coarser++;
    double demand = 0;
    for (uint32_t target = level + 1; target-- > 0 && !(taken >> target & 1);)
        demand += aggregate->demands[target];
    return demand * (aggregate->visible_errors[coarser] - aggregate->visible_errors[level]) *
           (aggregate->levels[level].is_held ? HELD_FACTOR : 1) /
           (double)aggregate->table.levels[level].bytes;
}

/* In the order in which they would be chosen if the aggregate were alone. The coarsest leads, so
 * that every target has a level. Those that nobody wants yet come last: with them in memory, a
 * camera that draws back never waits. */
static void list_candidates(brume_aggregate *aggregate, candidates *list) {
    const uint32_t first = finest_target(aggregate), end = aggregate->table.level_count;
    double ceiling = DBL_MAX;
    for (uint32_t taken = 0, count = first; count < end; count++) {
        candidate best = {aggregate, 0, (uint32_t)list->count, -1};
        for (uint32_t level = end; level-- > (taken ? first : end - 1);) {
            const double gain = taken >> level & 1 ? -1 : gain_per_byte(aggregate, level, taken);
            if (!(gain <= best.gain_per_byte))
                best = (candidate){aggregate, level, best.rank, gain};
        }
        ceiling = best.gain_per_byte = BRUME_MIN(best.gain_per_byte, ceiling);
        taken |= 1u << best.level;
        brume_array_push(list, best);
    }
}

static int compare_candidates(const void *first, const void *second) {
    const candidate *a = first, *b = second;
    if (a->gain_per_byte != b->gain_per_byte)
        return a->gain_per_byte > b->gain_per_byte ? -1 : 1;
    return a->rank < b->rank ? -1 : 1;
}

/* Plans every level that is no finer than a target. True if all are held already. */
static bool plan_all(const brume_aggregates *aggregates) {
    bool are_held = true;
    for (size_t index = 0; index < aggregates->list.count; index++) {
        brume_aggregate *aggregate = aggregates->list.items[index];
        const uint32_t first = finest_target(aggregate);
        for (uint32_t level = 0; level < aggregate->table.level_count; level++) {
            aggregate->levels[level].is_planned = level >= first;
            are_held &= level < first || aggregate->levels[level].is_held;
        }
    }
    return are_held;
}

/* Cuts the plan down to the budget. Gives what it adds to memory, best first. */
static candidates plan_best(const brume_aggregates *aggregates, uint64_t budget_bytes) {
    candidates list = {0};
    for (size_t index = 0; index < aggregates->list.count; index++)
        list_candidates(aggregates->list.items[index], &list);
    if (list.count)
        qsort(list.items, list.count, sizeof *list.items, compare_candidates);
    size_t missing_count = 0;
    for (size_t index = 0; index < list.count; index++) {
        const candidate next = list.items[index];
        brume_held_level *held = &next.aggregate->levels[next.level];
        const uint64_t bytes = next.aggregate->table.levels[next.level].bytes;
        held->is_planned = bytes <= budget_bytes;
        budget_bytes -= held->is_planned ? bytes : 0;
        if (held->is_planned && !held->is_held && next.aggregate->state == BRUME_AGGREGATE_READY)
            list.items[missing_count++] = next;
    }
    list.count = missing_count;
    return list;
}

/* Levels that are finer than any target go first, since nobody shows them. */
static void make_room(brume_aggregates *aggregates, uint64_t kept_bytes) {
    for (int pass = 0; pass < 2; pass++)
        for (size_t index = 0; index < aggregates->list.count; index++) {
            brume_aggregate *aggregate = aggregates->list.items[index];
            const uint32_t end = pass ? aggregate->table.level_count : finest_target(aggregate);
            for (uint32_t level = 0; level < end && aggregates->held_bytes > kept_bytes; level++)
                if (!aggregate->levels[level].is_planned)
                    brume_aggregates_evict(aggregates, aggregate, level);
        }
}

void brume_residency_update(brume_aggregates *aggregates, uint64_t budget_bytes,
                            brume_store *store) {
    if (plan_all(aggregates) && aggregates->held_bytes <= budget_bytes)
        return;
    const candidates missing = plan_best(aggregates, budget_bytes);
    for (size_t index = 0; index < missing.count; index++)
        budget_bytes -=
            missing.items[index].aggregate->table.levels[missing.items[index].level].bytes;
    make_room(aggregates, budget_bytes);
    /* The store answers the latest look first. */
    for (size_t index = missing.count; index-- > 0;)
        brume_aggregates_load(aggregates, missing.items[index].aggregate,
                              missing.items[index].level, store);
    free(missing.items);
}
