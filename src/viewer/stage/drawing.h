/* One frame, from the device to the board. */
#pragma once

#include "viewer/stage/stage.h"

/* Queues it at the frames' `scale`. These two say the first of a run of failures. */
bool viewer_draw(viewer_stage *stage, brume_frame_desc frame);
/* Into the frames' `picture`. */
bool viewer_read(viewer_stage *stage);

/* Both take that picture. */
void viewer_publish(viewer_stage *stage);
void viewer_write_screenshot(viewer_stage *stage);
