#include "render/scene/movements.h"

#include <string.h>

enum {
    KEPT_REVISIONS = 16
};

static size_t first_after(const brume_movements *movements, uint32_t revision) {
    size_t first = movements->log.count;
    while (first > 0 && movements->log.items[first - 1].revision > revision)
        first--;
    return first;
}

void brume_movements_add(brume_movements *movements, uint32_t revision, brume_box before,
                         brume_box after, bool was_static) {
    if (revision - movements->first_revision > 2 * KEPT_REVISIONS) {
        movements->first_revision = revision - KEPT_REVISIONS;
        const size_t dropped = first_after(movements, movements->first_revision);
        movements->log.count -= dropped;
        if (dropped)
            memmove(movements->log.items, movements->log.items + dropped,
                    movements->log.count * sizeof(brume_movement));
    }
    brume_array_push(&movements->log,
                     (brume_movement){revision, was_static, brume_box_union(before, after)});
}

void brume_movements_forget(brume_movements *movements, uint32_t revision) {
    movements->first_revision = revision;
    movements->log.count = 0;
}

static brume_recent_movements index_runs(const brume_movement *items, size_t count) {
    if (count == 0)
        return (brume_recent_movements){0};
    brume_box *runs = brume_allocate(brume_divide_up(count, BRUME_MOVEMENTS_A_RUN), sizeof *runs);
    for (size_t i = 0; i < count; i++) {
        brume_box *run = &runs[i / BRUME_MOVEMENTS_A_RUN];
        *run =
            brume_box_union(i % BRUME_MOVEMENTS_A_RUN ? *run : brume_box_empty(), items[i].bounds);
    }
    return (brume_recent_movements){.items = items, .count = count, .run_bounds = runs};
}

brume_recent_movements brume_movements_since(const brume_movements *movements, uint32_t revision) {
    const size_t first = first_after(movements, revision);
    if (revision < movements->first_revision)
        return (brume_recent_movements){.everything = true};
    if (first == movements->log.count)
        return (brume_recent_movements){0};
    return index_runs(movements->log.items + first, movements->log.count - first);
}

brume_recent_movements brume_movements_among(const brume_recent_movements *recent,
                                             brume_box_test *test, const void *user,
                                             brume_movement *room) {
    size_t count = 0;
    for (size_t first = 0; first < recent->count; first += BRUME_MOVEMENTS_A_RUN) {
        if (!test(user, recent->run_bounds[first / BRUME_MOVEMENTS_A_RUN]))
            continue;
        brume_box bounds = brume_box_empty();
        for (size_t i = first; i < BRUME_MIN(first + BRUME_MOVEMENTS_A_RUN, recent->count); i++)
            if (test(user, recent->items[i].bounds))
                bounds = brume_box_union(bounds, recent->items[i].bounds);
        if (!brume_box_is_empty(bounds))
            room[count++] = (brume_movement){.bounds = bounds};
    }
    return index_runs(room, count);
}
