#include "format/velocity_spread.h"

#include <string.h>

enum {
    REACH = 4,
    SIDE = BRUME_BLOCK_SIDE + 2 * REACH,
    WINDOW_VOXELS = SIDE * SIDE * SIDE,
};

/* A block, and all that can reach it. */
typedef struct window {
    float components[3][WINDOW_VOXELS];
    int16_t sources[WINDOW_VOXELS]; /* the voxel whose velocity each one takes, or -1 */
} window;

/* False if each component is the same all over; only their first values are then set. */
static bool gather(const brume_voxel_channel *velocity, brume_ivec3 block_first, window *around) {
    const brume_ivec3 first = {
        {block_first.x - REACH, block_first.y - REACH, block_first.z - REACH}};
    bool varies[3];
    for (int axis = 0; axis < 3; axis++)
        varies[axis] = brume_voxel_grid_gather(&velocity->components[axis], first, SIDE,
                                               around->components[axis]);
    if (!varies[0] && !varies[1] && !varies[2])
        return false;
    for (int axis = 0; axis < 3; axis++)
        for (int at = 1; !varies[axis] && at < WINDOW_VOXELS; at++)
            around->components[axis][at] = around->components[axis][0];
    return true;
}

static void spread_along(window *around, int stride) {
    int16_t before[WINDOW_VOXELS];
    memcpy(before, around->sources, sizeof before);
    for (int at = 0; at < WINDOW_VOXELS; at++) {
        const int place = at / stride % SIDE;
        if (place < REACH || place >= SIDE - REACH)
            continue;
        for (int step = 1; step <= REACH && around->sources[at] < 0; step++)
            around->sources[at] = BRUME_MAX(before[at - step * stride], before[at + step * stride]);
    }
}

static void find_sources(window *around) {
    for (int at = 0; at < WINDOW_VOXELS; at++) {
        const bool moves = around->components[0][at] != 0 || around->components[1][at] != 0 ||
                           around->components[2][at] != 0;
        around->sources[at] = (int16_t)(moves ? at : -1);
    }
    for (int stride = 1; stride < WINDOW_VOXELS; stride *= SIDE)
        spread_along(around, stride);
}

static void spread_into_block(const brume_voxel_channel *velocity, brume_ivec3 block,
                              window *around, brume_voxel_channel *spread) {
    brume_voxel_box box;
    for (int axis = 0; axis < 3; axis++) {
        box.first.raw[axis] = block.raw[axis] * BRUME_BLOCK_SIDE;
        box.last.raw[axis] = box.first.raw[axis] + BRUME_BLOCK_SIDE - 1;
    }
    if (!gather(velocity, box.first, around)) {
        for (int axis = 0; axis < 3; axis++)
            brume_voxel_grid_fill(&spread->components[axis], box, around->components[axis][0]);
        return;
    }
    find_sources(around);
    BRUME_FOR_EACH_INDEX(voxel, box) {
        int at = 0;
        for (int axis = 2; axis >= 0; axis--)
            at = at * SIDE + voxel.raw[axis] - box.first.raw[axis] + REACH;
        for (int axis = 0; axis < 3 && around->sources[at] >= 0; axis++)
            *brume_voxel_grid_edit(&spread->components[axis], voxel) =
                around->components[axis][around->sources[at]];
    }
}

static bool create_around(brume_voxel_box box, brume_voxel_channel *spread,
                          brume_voxel_box *blocks) {
    for (int axis = 0; axis < 3; axis++) {
        box.first.raw[axis] -= REACH;
        box.last.raw[axis] += REACH;
        if (BRUME_MAX(-box.first.raw[axis], box.last.raw[axis]) > BRUME_MAX_VOXEL_INDEX)
            return false;
        blocks->first.raw[axis] = box.first.raw[axis] >> 3;
        blocks->last.raw[axis] = box.last.raw[axis] >> 3;
    }
    brume_error ignored;
    for (int axis = 0; axis < 3; axis++)
        if (!brume_voxel_grid_create(box, &spread->components[axis], &ignored))
            return false;
    return true;
}

void brume_velocity_spread(brume_voxel_channel *velocity) {
    const brume_voxel_extent extent = brume_voxel_channel_extent(velocity);
    brume_voxel_channel spread = {.volume_from_voxel = velocity->volume_from_voxel};
    brume_voxel_box blocks;
    if (extent.max_magnitude == 0 || !create_around(extent.box, &spread, &blocks))
        return;
    window *around = brume_allocate(1, sizeof *around);
    BRUME_FOR_EACH_INDEX(block, blocks) {
        spread_into_block(velocity, block, around, &spread);
    }
    free(around);
    brume_voxel_channel_free(velocity);
    *velocity = spread;
}
