/* The view that just holds everything. */
#pragma once

#include "world/world.h"

/* Looks from a three-quarter angle, through the descriptor's lens. */
brume_camera_data brume_frame_everything(const brume_world *world, const brume_camera_desc *desc,
                                         uint32_t width, uint32_t height);
