#include "render/scene/movements.h"

#include <string.h>

enum {
    KEPT_REVISIONS = 16,
    RUN_LENGTH = 32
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

brume_recent_movements brume_movements_since(const brume_movements *movements, uint32_t revision) {
    const size_t first = first_after(movements, revision);
    if (revision < movements->first_revision)
        return (brume_recent_movements){.everything = true};
    if (first == movements->log.count)
        return (brume_recent_movements){0};
    brume_recent_movements recent = {.items = movements->log.items + first,
                                     .count = movements->log.count - first};
    recent.run_bounds =
        brume_allocate(brume_divide_up(recent.count, RUN_LENGTH), sizeof(brume_box));
    for (size_t i = 0; i < recent.count; i++) {
        brume_box *run = &recent.run_bounds[i / RUN_LENGTH];
        *run = brume_box_union(i % RUN_LENGTH ? *run : brume_box_empty(), recent.items[i].bounds);
    }
    return recent;
}

bool brume_movements_touch(const brume_recent_movements *recent, brume_box_test *test,
                           const void *user) {
    for (size_t first = 0; first < recent->count; first += RUN_LENGTH) {
        if (!test(user, recent->run_bounds[first / RUN_LENGTH]))
            continue;
        for (size_t i = first; i < BRUME_MIN(first + RUN_LENGTH, recent->count); i++)
            if (test(user, recent->items[i].bounds))
                return true;
    }
    return recent->everything;
}
