#include "world/slim/residency.h"

/* Against flicker, a level that is held is favoured. */
static const double HELD_FACTOR = 2;

typedef struct candidate {
    brume_aggregate *aggregate;
    uint32_t level;
    uint32_t replaced; /* a level that would then serve nobody, or BRUME_NONE */
    uint32_t rank;     /* breaks ties */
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
static candidate rate(brume_aggregate *aggregate, uint32_t level, uint32_t taken) {
    const brume_aggregate_table *table = &aggregate->table;
    double demand = 0, left_demand = 0;
    for (uint32_t target = level + 1; target-- > 0 && !(taken >> target & 1);)
        demand += aggregate->demands[target];
    uint32_t coarser = level + 1;
    for (; coarser < table->level_count; coarser++) {
        left_demand += aggregate->demands[coarser];
        if (taken >> coarser & 1)
            break;
    }
    const bool replaces = demand > 0 && left_demand == 0 && coarser + 1 < table->level_count;
    const double bytes =
        (double)table->levels[level].bytes - (replaces ? (double)table->levels[coarser].bytes : 0);
    const double gain = demand *
                        (aggregate->visible_errors[coarser] - aggregate->visible_errors[level]) *
                        (aggregate->levels[level].is_held ? HELD_FACTOR : 1);
    return (candidate){aggregate, level, replaces ? coarser : BRUME_NONE, 0,
                       gain / BRUME_MAX(bytes, 1)};
}

/* In the order in which they would be chosen if the aggregate were alone. The coarsest leads, so
 * that every target has a level. Those that nobody wants yet come last: with them in memory, a
 * camera that draws back never waits. */
static void list_candidates(brume_aggregate *aggregate, candidates *list) {
    const uint32_t first = finest_target(aggregate), end = aggregate->table.level_count;
    double ceiling = DBL_MAX;
    for (uint32_t taken = 0; taken != (1u << end) - (1u << first);) {
        candidate best = {.gain_per_byte = -1};
        for (uint32_t level = end; level-- > (taken ? first : end - 1);) {
            const candidate next = taken >> level & 1 ? best : rate(aggregate, level, taken);
            best = next.gain_per_byte > best.gain_per_byte ? next : best;
        }
        ceiling = best.gain_per_byte = BRUME_MIN(best.gain_per_byte, ceiling);
        best.rank = (uint32_t)list->count;
        taken |= 1u << best.level;
        taken &= best.replaced == BRUME_NONE ? ~0u : ~(1u << best.replaced);
        aggregate->levels[best.level].is_planned = false;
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

static void plan_if_it_fits(const candidate *next, uint64_t *free_bytes) {
    const brume_level *rows = next->aggregate->table.levels;
    brume_held_level *levels = next->aggregate->levels;
    const bool replaces = next->replaced != BRUME_NONE && levels[next->replaced].is_planned;
    const uint64_t room = *free_bytes + (replaces ? rows[next->replaced].bytes : 0);
    if (levels[next->level].is_planned || rows[next->level].bytes > room)
        return;
    *free_bytes = room - rows[next->level].bytes;
    levels[next->level].is_planned = true;
    if (replaces)
        levels[next->replaced].is_planned = false;
}

/* Cuts the plan down to the budget. Gives all that it has weighed, best first. */
static candidates plan_best(const brume_aggregates *aggregates, uint64_t budget_bytes) {
    candidates list = {0};
    for (size_t index = 0; index < aggregates->list.count; index++)
        list_candidates(aggregates->list.items[index], &list);
    if (list.count)
        qsort(list.items, list.count, sizeof *list.items, compare_candidates);
    for (size_t index = 0; index < list.count; index++)
        plan_if_it_fits(&list.items[index], &budget_bytes);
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
    const candidates weighed = plan_best(aggregates, budget_bytes);
    /* The store answers the latest look first. */
    for (size_t index = weighed.count; index-- > 0;) {
        const candidate next = weighed.items[index];
        const brume_held_level *level = &next.aggregate->levels[next.level];
        if (level->is_planned && !level->is_held && next.aggregate->state == BRUME_AGGREGATE_READY)
            brume_aggregates_load(aggregates, next.aggregate, next.level, store);
    }
    make_room(aggregates, budget_bytes);
    free(weighed.items);
}
