/* The colour of hot things. */
#pragma once

#include "base/shared_types.h"

/* Linear Rec. 709 with a luminance of 1. Below 500 K it is the colour of 500 K. */
brume_vec3 brume_black_body_color(double kelvin);
float brume_color_luminance(brume_vec3 color);
