/* A view's outputs on their way to the host, oldest first. */
#pragma once

#include "gpu/graph.h"
#include "render/renderer.h"

typedef struct brume_queued_picture {
    brume_storage *downloads[BRUME_RENDER_OUTPUT_COUNT];
    uint32_t width, height, outputs;
    char group_names[BRUME_MAX_LIGHT_GROUPS][BRUME_MAX_LIGHT_GROUP_LENGTH + 1];
    bool is_transparent;
    uint32_t sample_count;
    uint64_t frame_count; /* it is ready when so many frames have finished */
} brume_queued_picture;

/* Zeroed, it is empty. One more place than can be unread keeps the latest read picture alive. */
typedef struct brume_pictures {
    brume_storage *on_device[BRUME_RENDER_OUTPUT_COUNT];
    brume_queued_picture queue[BRUME_RENDER_MAX_UNREAD + 1];
    uint64_t queued_count, read_count;
    /* For the host, in turn. */
    brume_storage *images[BRUME_RENDER_MAX_UNREAD];
    uint64_t image_count;
    brume_host_image kept;
} brume_pictures;

/* Where frames write an output. It keeps its contents from one frame to the next. */
brume_resource brume_pictures_target(brume_pictures *pictures, brume_gpu *gpu, brume_graph *graph,
                                     const brume_frame_settings *settings,
                                     brume_render_output output);

/* Declares the copies of a request's outputs, as the last passes of frame number `frame_count`,
 * from 1. */
void brume_pictures_queue(brume_pictures *pictures, brume_gpu *gpu, brume_graph *graph,
                          const brume_render_request *request, uint32_t sample_count,
                          uint64_t frame_count);

/* The next image for the host. Keep it once the frame that writes it has been submitted. */
brume_resource brume_pictures_next_image(brume_pictures *pictures, brume_gpu *gpu,
                                         brume_graph *graph, const brume_frame_settings *settings);
void brume_pictures_keep_image(brume_pictures *pictures);

/* The oldest unread one; null if there is none. */
const brume_queued_picture *brume_pictures_take(brume_pictures *pictures);
/* Once its frames have finished. */
brume_render_picture brume_pictures_contents(const brume_queued_picture *queued);
void brume_pictures_free(brume_pictures *pictures);
