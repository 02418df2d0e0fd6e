/* The glow around bright things. */
#pragma once

#include "render/shared/frame.h"

/* The exposed picture, blurred at every scale, at half its size. Null if there is to be none. */
brume_resource brume_blur_for_bloom(const brume_frame *frame, brume_resource picture);
