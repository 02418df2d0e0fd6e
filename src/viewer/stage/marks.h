/* What is drawn over the picture: lamps, and the selection's box and handles. */
#pragma once

#include "viewer/stage/stage.h"

/* How near the pointer must come to a mark, in units of the picture's height. */
#define VIEWER_MARK_REACH 0.022

/* False if the light has no mark, or that is behind the camera. */
bool viewer_lamp_mark(const viewer_stage *stage, const viewer_sight *sight, size_t light_index,
                      viewer_place *mark, double *depth_m);
/* The axis, from 0 to 2, of the selection's handle there; -1 if there is none. */
int viewer_find_handle(const viewer_stage *stage, viewer_place place);

/* Tells the fact "marks": a list of [kind, x, y] for points, and [kind, x, y, x, y] for lines. */
void viewer_report_marks(const viewer_stage *stage);
