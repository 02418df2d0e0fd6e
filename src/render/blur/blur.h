/* Depth of field and motion blur. Both weigh colours by depth and motion alone, so light layers
 * still add up. */
#pragma once

#include "render/shared/frame.h"

/* Gives `color` itself if the camera has no aperture and its shutter blurs nothing. */
brume_resource brume_blur_picture(const brume_frame *frame, brume_resource color);
