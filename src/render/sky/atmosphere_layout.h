/* The Earth's air, in kilometres, with the coefficients of Hillaire, "A Scalable and Production
 * Ready Sky and Atmosphere Rendering Technique", 2020. For C and GLSL. */
#ifndef BRUME_ATMOSPHERE_LAYOUT_H
#define BRUME_ATMOSPHERE_LAYOUT_H

#include "base/shared_types.h"

#define BRUME_PLANET_RADIUS_KM 6360.0f
#define BRUME_AIR_HEIGHT_KM 100.0f
#define BRUME_GAS_PER_KM 5.802e-3f, 13.558e-3f, 33.1e-3f
#define BRUME_GAS_HEIGHT_KM 8.0f
/* Extinction, for an optical depth of 0.03: a clear day. */
#define BRUME_AEROSOL_PER_KM 0.025f
#define BRUME_AEROSOL_HEIGHT_KM 1.2f
/* Ozone absorbs most near 600 nm, which the display's red covers. The paper's red is that of 680
 * nm, and turns twilight purple. */
#define BRUME_OZONE_PER_KM 2.2e-3f, 1.7e-3f, 0.15e-3f
#define BRUME_OZONE_PEAK_KM 25.0f
#define BRUME_OZONE_REACH_KM 15.0f

/* The blurred sky: roughness 0.2, 0.4 and so on to 1, and then the matte map. */
#define BRUME_BLURRED_SKY_LAYERS 6u
/* Aerial perspective has this many cells across the picture, and half as many along the view. */
#define BRUME_AIR_SIDE 32u

/* Light is in units of brume_gpu_sky's nits_per_unit. */
BRUME_STRUCT(brume_gpu_atmosphere) {
    brume_vec3 to_suns[2], sun_lux[2];
    float sun_radii[2]; /* in radians */
    brume_vec3 ground_albedo;
    float haze;
    float altitude_km;
    float night_glow;
};

#endif
