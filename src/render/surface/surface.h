/* Turns the visibility buffer into what lighting needs to know of each pixel's surface. */
#pragma once

#include "render/shared/frame.h"

/* Sets the frame's `surface`, and returns a colour image of what surfaces emit. */
brume_resource brume_resolve_surfaces(brume_frame *frame, brume_resource visibility);
