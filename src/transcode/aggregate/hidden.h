/* Finds how much each face shows from outside its group, and removes those that never do. */
#pragma once

#include "base/log.h"
#include "transcode/aggregate/tracer.h"

/* Sets the exposure of the faces that stay. Some always do. */
void brume_remove_hidden(brume_ray_device *device, brume_surface *surface, const brume_log *log);
