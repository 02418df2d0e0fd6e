/* The pointer and the keys, which mean the same in the window and on the page. */
#pragma once

#include "viewer/stage/stage.h"

viewer_handler viewer_point, viewer_press, viewer_lift, viewer_wheel, viewer_key, viewer_blur;

/* Moves the camera as the held keys ask, up to that time by the clock. */
void viewer_fly(viewer_stage *stage, double clock_seconds);
/* A new list of [keys, meaning]. */
json_t *viewer_list_keys(void);
