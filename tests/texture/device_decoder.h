/* Blocks as the Vulkan driver decodes them. */
#pragma once

#include "gpu/gpu.h"
#include "image/image.h"
#include "support/support.h"

/* A group's setup and teardown. The state is the device. */
int open_device(void **state);
int close_device(void **state);

/* Fills the picture's texels. */
void decode_on_device(brume_gpu *gpu, brume_pixel_format format, brume_bytes blocks,
                      const brume_image *decoded);
