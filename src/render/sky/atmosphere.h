/* The physical sky: its maps, drawn again whenever a sun moves, and aerial perspective. */
#pragma once

#include "render/shared/frame.h"
#include "render/sky/sky_layout.h"

/* Zeroed, it is empty. */
typedef struct brume_atmosphere {
    brume_storage *depths, *scattering; /* tables, which depend only on the haze and the ground */
    brume_storage *radiance, *blurred;
    brume_gpu_atmosphere drawn;
} brume_atmosphere;

typedef struct brume_atmosphere_maps {
    brume_resource radiance, blurred, depths;
    brume_resource air_light, air_transmittance; /* null if there is no aerial perspective */
} brume_atmosphere_maps;

/* Completes `sky`, whose nits_per_unit is the factor that the user asks for. */
brume_atmosphere_maps brume_atmosphere_update(brume_atmosphere *atmosphere,
                                              const brume_frame *frame, brume_gpu_sky *sky);
void brume_atmosphere_free(brume_atmosphere *atmosphere);

/* What reaches the camera of a sun with that sine of its elevation. */
brume_vec3 brume_atmosphere_transmittance(const brume_frame *frame, double sine);
/* Roughly the sky's nits; good to a few stops from noon to midnight. */
double brume_atmosphere_brightness(const brume_snapshot *snapshot);
