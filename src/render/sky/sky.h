/* The sky: the background, and unoccluded light from it. */
#pragma once

#include "render/sky/atmosphere.h"

/* Zeroed, it is empty. A uniform sky is a white texel in each map. */
typedef struct brume_sky_state {
    uint64_t serial; /* 0 for a uniform sky */
    brume_storage *radiance, *diffuse, *specular;
    brume_atmosphere atmosphere;
    brume_storage *albedo_table;
    brume_gpu_sky constants;
} brume_sky_state;

/* Uploads the sky if it has changed, and sets the frame's `sky`. */
void brume_sky_update(brume_sky_state *sky, brume_frame *frame);
void brume_sky_free(brume_sky_state *sky);

/* Returns `color` plus the sky, where it shows and, unless paths bring its light, as surfaces
 * reflect it. */
brume_resource brume_add_sky_light(const brume_frame *frame, brume_resource color);
