/* Edges by their cost, the cheapest first. */
#pragma once

#include <stdint.h>

typedef struct brume_queued_edge {
    float cost;
    uint32_t edge;
} brume_queued_edge;

typedef struct brume_edge_queue {
    brume_queued_edge *heap;
    uint32_t *places; /* for each edge, in the heap, or BRUME_NONE */
    uint32_t count;
} brume_edge_queue;

brume_edge_queue brume_edge_queue_create(uint32_t edge_count);
void brume_edge_queue_free(brume_edge_queue *queue);
void brume_edge_queue_clear(brume_edge_queue *queue);

/* Adds the edge, or changes its cost. */
void brume_edge_queue_set(brume_edge_queue *queue, uint32_t edge, float cost);
/* There must be one. */
brume_queued_edge brume_edge_queue_pop(brume_edge_queue *queue);
