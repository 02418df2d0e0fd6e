/* What can reach into a camera's view. */
#pragma once

#include "render/shared/frame_layout.h"

#include <stdbool.h>

/* False only if the view holds nothing within `radius_m` of a box in relative space. */
bool brume_camera_sees(const brume_gpu_camera *camera, brume_vec3 center, brume_vec3 half_size_m,
                       float radius_m);
