#version 460
/* Gives each tile's bin its place, and cuts it into batches, so that one crowded tile does not hold
 * up the rest. */
#include "gpu/dispatch.glsl"

#include "render/visibility/queues.glsl"

uniform allocate_block {
    brume_uvec2_output tiles;
    brume_uvec4_output
        batches; /* the tile's x and y, the first of its bin's entries, and how many */
};

void main() {
    uvec2 size = target_size_tiles();
    uint tile = thread_index(), count = tile < size.x * size.y ? tiles.at[tile].y : 0u;
    if (count == 0u)
        return;
    uint total = subgroupAdd(count), start = 0u;
    if (subgroupElect())
        start = atomicAdd(round.at[0].bin_end, total);
    start = subgroupBroadcastFirst(start) + subgroupExclusiveAdd(count);
    tiles.at[tile].x = start;

    uint index = reserve_items(BRUME_QUEUE_BATCHES, (count - 1u) / BRUME_BATCH_SIZE + 1u);
    for (uint done = 0u; done < count; done += BRUME_BATCH_SIZE)
        batches.at[index++] =
            uvec4(tile % size.x, tile / size.x, start + done, min(count - done, BRUME_BATCH_SIZE));
}
