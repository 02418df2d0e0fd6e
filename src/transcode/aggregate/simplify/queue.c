#include "transcode/aggregate/simplify/queue.h"

#include "transcode/aggregate/surface.h"

enum {
    BRANCHES = 4 /* a shallow heap misses the cache less */
};

brume_edge_queue brume_edge_queue_create(uint32_t edge_count) {
    return (brume_edge_queue){.heap = brume_allocate(edge_count, sizeof(brume_queued_edge)),
                              .places = brume_allocate_indices(edge_count)};
}

void brume_edge_queue_free(brume_edge_queue *queue) {
    free(queue->heap);
    free(queue->places);
}

void brume_edge_queue_clear(brume_edge_queue *queue) {
    while (queue->count > 0)
        queue->places[queue->heap[--queue->count].edge] = BRUME_NONE;
}

static void put(brume_edge_queue *queue, uint32_t place, brume_queued_edge entry) {
    queue->heap[place] = entry;
    queue->places[entry.edge] = place;
}

static void settle(brume_edge_queue *queue, uint32_t place, brume_queued_edge entry) {
    const brume_queued_edge *heap = queue->heap;
    for (; place > 0 && entry.cost < heap[(place - 1) / BRANCHES].cost;
         place = (place - 1) / BRANCHES)
        put(queue, place, heap[(place - 1) / BRANCHES]);
    for (uint32_t first; (first = BRANCHES * place + 1) < queue->count;) {
        uint32_t cheapest = first;
        for (uint32_t child = first + 1; child < BRUME_MIN(first + BRANCHES, queue->count); child++)
            cheapest = heap[child].cost < heap[cheapest].cost ? child : cheapest;
        if (heap[cheapest].cost >= entry.cost)
            break;
        put(queue, place, heap[cheapest]);
        place = cheapest;
    }
    put(queue, place, entry);
}

void brume_edge_queue_set(brume_edge_queue *queue, uint32_t edge, float cost) {
    const uint32_t place = queue->places[edge] == BRUME_NONE ? queue->count++ : queue->places[edge];
    settle(queue, place, (brume_queued_edge){cost, edge});
}

brume_queued_edge brume_edge_queue_pop(brume_edge_queue *queue) {
    const brume_queued_edge first = queue->heap[0];
    if (--queue->count > 0)
        settle(queue, 0, queue->heap[queue->count]);
    queue->places[first.edge] = BRUME_NONE;
    return first;
}
