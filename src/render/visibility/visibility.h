/* What the frame's camera sees, with two-phase occlusion culling: first what the previous frame's
 * depth does not hide, then whatever else this frame's depth turns out not to hide. */
#pragma once

#include "render/visibility/raster.h"

/* What a view keeps. Zeroed, it is ready. */
typedef struct brume_visibility_state {
    brume_history pyramid;
    brume_raster_room room;
} brume_visibility_state;

/* Returns the visibility buffer. */
brume_resource brume_draw_visibility(brume_frame *frame, const brume_gpu_scene *scene,
                                     brume_visibility_state *state);
