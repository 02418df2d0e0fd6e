/* Embree, set up to give the same results on every run. */
#pragma once

#include "base/error.h"

typedef struct brume_ray_device brume_ray_device;

bool brume_ray_device_create(brume_ray_device **device, brume_error *error);
void brume_ray_device_destroy(brume_ray_device *device);
const char *brume_ray_device_version(void);
