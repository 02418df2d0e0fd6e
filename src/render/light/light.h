/* Suns and lamps, and their light on surfaces. */
#pragma once

#include "render/light/light_layout.h"
#include "render/shared/frame.h"

typedef struct brume_frame_lights {
    brume_gpu_light *items; /* the caller frees them */
    brume_light_counts counts;
} brume_frame_lights;

/* Lists the lights that are on, and sets the frame's `lights`, which points into `lights`. */
void brume_list_lights(brume_frame *frame, brume_frame_lights *lights);

/* Returns `color` plus the light that surfaces reflect straight from the lights. */
brume_resource brume_add_direct_light(const brume_frame *frame, const brume_frame_lights *lights,
                                      brume_resource color);
