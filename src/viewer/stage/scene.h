/* What passes between the stage and the editor. */
#pragma once

#include "viewer/stage/stage.h"

viewer_handler viewer_take_scene;
/* Each hands the command on, with what only the stage knows: the camera, or the spot in view. */
viewer_handler viewer_ask_to_save, viewer_ask_to_add;
