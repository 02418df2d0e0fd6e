/* The water's settings as the shaders read them. */
#pragma once

#include "render/shared/frame.h"
#include "render/water/water_layout.h"

brume_gpu_water brume_describe_water(const brume_frame *frame);
