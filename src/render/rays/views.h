/* The debug views of diffuse rays and of shadow rays, which the benchmarks of rays time. */
#pragma once

#include "render/rays/driver.h"

brume_resource brume_draw_ray_view(const brume_frame *frame, const brume_driver_scene *driver);
