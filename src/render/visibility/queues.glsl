/* The rasteriser's views and queues. */
#ifndef BRUME_QUEUES_GLSL
#define BRUME_QUEUES_GLSL

#include "render/shared/frame.glsl"
#include "render/visibility/raster_layout.h"

uniform raster_block {
    brume_gpu_camera_buffer views;
    brume_raster_round_output round;
    uint view_count, span_count;
    uvec2 target_size_px;
};

uint queue_capacity(uint queue) {
    return round.at[0].queues[queue].capacity;
}

uint queue_length(uint queue) {
    return min(round.at[0].queues[queue].count, queue_capacity(queue));
}

uint groups_for(uint queue, uint item_count) {
    uint per_group = round.at[0].queues[queue].items_per_group;
    return (min(item_count, queue_capacity(queue)) + per_group - 1u) / per_group;
}

uint reserve_alone(uint queue, uint count) {
    uint first = atomicAdd(round.at[0].queues[queue].count, count);
    uint groups = groups_for(queue, first + count);
    uint before = groups_for(queue, first);
    if (groups > before && before < BRUME_GROUPS_PER_ROW)
        atomicMax(round.at[0].queues[queue].groups.x, min(groups, BRUME_GROUPS_PER_ROW));
    uint rows = (groups + BRUME_GROUPS_PER_ROW - 1u) / BRUME_GROUPS_PER_ROW;
    if (rows * BRUME_GROUPS_PER_ROW >= before + BRUME_GROUPS_PER_ROW)
        atomicMax(round.at[0].queues[queue].groups.y, rows);
    return first;
}

/* Where this thread's `count` items go. Those at or past the capacity must be dropped; the queue
 * counts them, so that the host can grow it. */
uint reserve_items(uint queue, uint count) {
    uint total = subgroupAdd(count), first = 0u;
    if (subgroupElect())
        first = reserve_alone(queue, total);
    return subgroupBroadcastFirst(first) + subgroupExclusiveAdd(count);
}

/* The same for one item. False if it must be dropped. */
bool reserve_item(uint queue, out uint index) {
    uvec4 asking = subgroupBallot(true);
    uint first = 0u;
    if (subgroupElect())
        first = reserve_alone(queue, subgroupBallotBitCount(asking));
    index = subgroupBroadcastFirst(first) + subgroupBallotExclusiveBitCount(asking);
    return index < queue_capacity(queue);
}

uvec2 target_size_tiles() {
    return (target_size_px + BRUME_TILE_SIDE - 1u) / BRUME_TILE_SIDE;
}

#endif
