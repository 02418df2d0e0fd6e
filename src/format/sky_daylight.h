/* A simple clear sky. */
#pragma once

#include "base/affine.h"
#include "format/sky_filter.h"

/* In nits, for a sun of 100,000 lux in the unit direction `to_sun`. */
brume_sphere_map brume_daylight_map(brume_dvec3 to_sun, uint32_t width, uint32_t height);
