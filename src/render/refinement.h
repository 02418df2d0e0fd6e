#pragma once

#include "render/renderer.h"

/* An average that is drawn one sample a request, and what it is of. */
typedef struct brume_refinement {
    uint32_t done_count;
    uint32_t samples, outputs, revision;
    bool keeps_image;
    brume_camera_data camera;
    brume_frame_settings settings;
} brume_refinement;

/* True if the request goes on with the average. Otherwise that is started again. */
bool brume_refinement_follow(brume_refinement *mean, const brume_render_request *request);
