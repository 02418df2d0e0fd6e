/* Playing and scrubbing. */
#pragma once

#include "viewer/stage/stage.h"

/* After the scene has changed. A new one starts at the option "time". */
void viewer_timeline_measure(viewer_stage *stage, bool is_new);
/* Before each frame. */
void viewer_timeline_advance(viewer_stage *stage);
void viewer_timeline_play(viewer_stage *stage, bool is_on);
/* It pauses there. */
void viewer_timeline_seek(viewer_stage *stage, double seconds);
/* How much of time the window and the page show. */
double viewer_timeline_length_seconds(const viewer_timeline *timeline);

viewer_handler viewer_play, viewer_seek;
