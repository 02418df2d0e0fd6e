/* Draws the scene into a visibility buffer: for each pixel, 64 bits with the nearness of the
 * nearest triangle above its name, or 0. */
#pragma once

#include "render/scene/scene.h"
#include "render/visibility/raster_layout.h"

typedef enum brume_raster_mode {
    BRUME_RASTER_VISIBILITY, /* opaque surfaces, 64 bits a pixel */
    BRUME_RASTER_DEPTH,      /* the same, but only the 32 bits of nearness */
    BRUME_RASTER_LAYERS,     /* sorts see-through triangles into tiles, and has no target */
    BRUME_RASTER_MODE_COUNT,
} brume_raster_mode;

/* The sizes of the queues whose need cannot be known beforehand. Zeroed, it has the defaults. */
typedef struct brume_raster_room {
    uint32_t capacities[BRUME_RASTER_MODE_COUNT][BRUME_QUEUE_COUNT];
    uint32_t overflow_count; /* of rounds so far: what they drew must not be kept */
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
    const char *name; /* of all its passes; null names each step of "visibility" */
    brume_raster_mode mode;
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

/* Adds to what the target holds. Returns the inputs of layers.glsl. */
brume_inputs brume_rasterize(brume_frame *frame, const brume_raster_desc *desc);
