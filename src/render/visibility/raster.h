/* Draws the scene into a visibility buffer: for each pixel, 64 bits with the nearness of the
 * nearest triangle above its name, or 0. */
#pragma once

#include "render/scene/scene.h"
#include "render/visibility/raster_layout.h"

/* The sizes of the queues whose need cannot be known beforehand. Zeroed, it has the defaults. */
typedef struct brume_raster_room {
    uint32_t capacities[BRUME_QUEUE_COUNT];
} brume_raster_room;

/* Grows the room to what a finished round has asked for, and says whether it had overflowed. Fails
 * past the limit. */
bool brume_raster_room_learn(brume_raster_room *room, const brume_raster_round *round,
                             bool *overflowed, brume_error *error);

typedef enum brume_culling {
    BRUME_CULL_FRUSTUM,
    BRUME_CULL_EARLY, /* also defers what the previous frame's pyramid hides */
    BRUME_CULL_LATE,  /* takes what was deferred, and tests it against this frame's pyramid */
} brume_culling;

typedef struct brume_raster_desc {
    const brume_gpu_scene *scene;
    const brume_raster_room *room;
    /* Their viewports start on multiples of BRUME_TILE_SIDE and share no tile. */
    const brume_gpu_camera *views;
    uint32_t view_count;
    brume_resource target;
    brume_uvec2 target_size_px;

    /* Culling by a pyramid needs a single view, which is the frame's camera. */
    brume_culling culling;
    brume_resource deferred; /* a word for each span */
    const brume_inputs *pyramid;
} brume_raster_desc;

/* Adds to what the target holds. Returns the brume_raster_round. */
brume_resource brume_rasterize(const brume_frame *frame, const brume_raster_desc *desc);
