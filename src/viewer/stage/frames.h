/* Which frame to draw next. While anything moves, frames are real-time ones at the scale that holds
 * the frame time. At rest the picture is refined, at rising scales up to the full size. */
#pragma once

#include "viewer/stage/stage.h"

bool viewer_frames_open(viewer_stage *stage);
/* After the options or the room have changed. */
void viewer_frames_fit(viewer_stage *stage);
/* Draws at most one frame, and gives the time by the clock at which the next is due. */
double viewer_frames_step(viewer_stage *stage);
bool viewer_frames_are_final(const viewer_frames *frames);

/* A picture of the present view with depths and ids, and with linear colours if `with_light`. It
 * lives until the next frame. Null if it cannot be drawn. */
const brume_picture *viewer_frames_inspect(viewer_stage *stage, bool with_light);

viewer_handler viewer_resize, viewer_show_view, viewer_take_screenshot;
