/* The camera in use: the scene's, until the user steers. The lens always stays the scene's. */
#pragma once

#include "viewer/stage/stage.h"

viewer_sight viewer_camera_sight(const viewer_stage *stage);
/* The same for a picture of that size. */
brume_camera_desc viewer_camera_describe(const viewer_stage *stage, uint32_t width,
                                         uint32_t height);
/* To the point that the camera circles. */
double viewer_camera_target_depth_m(viewer_stage *stage);

/* Takes the camera over, for the caller to change. */
viewer_orbit *viewer_camera_steer(viewer_stage *stage);
/* Takes it over if it is one that follows the scene's content. */
void viewer_camera_hold(viewer_stage *stage);

/* The keys that make the scene's camera the one in use. Null if there are none to change. */
json_t *viewer_camera_write(const viewer_stage *stage);

viewer_handler viewer_frame_selection, viewer_go_home;
