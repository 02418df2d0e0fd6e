/* Depth of field and motion blur. Both weigh colours by depth and motion alone, so light layers
 * still add up, and both visit every place that light can come from, so they add no noise. */
#pragma once

#include "render/shared/frame.h"

/* Whether the camera has an aperture, or a shutter during which time passes. */
bool brume_is_blurred(const brume_frame *frame);

/* Gives `color` itself if nothing is blurred. `history` is for a picture that is antialiased over
 * time, and is null for any other. */
brume_resource brume_blur_picture(const brume_frame *frame, brume_resource color,
                                  brume_history *history);
