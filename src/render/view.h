/* The inside of a view. */
#pragma once

#include "render/flight.h"
#include "render/pictures.h"
#include "render/refinement.h"

/* The view's previous request. */
typedef struct brume_view_past {
    bool exists;
    brume_camera_data camera;
    uint32_t revision, sample_index;
    double time_seconds, light_total;
} brume_view_past;

struct brume_render_view {
    brume_renderer *renderer;
    brume_view_memory memory;
    brume_view_past past;
    brume_refinement refinement;
    brume_pictures pictures;
    brume_flight flight;
};

/* Submits the frames that a request takes. In it, each light group has its own bit. `is_sudden`
 * says that the light has changed too much for the view's exposure to hold. */
bool brume_schedule_frames(brume_render_view *view, const brume_render_request *request,
                           bool is_sudden, brume_error *error);
