/* Balls of smoke whose optical depth has a closed form, and what they should look like. */
#pragma once

#include "stage.h"

enum {
    FIELD_VOXELS = 40,
    FIELD_SIZE = FIELD_VOXELS * FIELD_VOXELS * FIELD_VOXELS,
    MOST_PUFFS = 500
};

/* Voxels round a puff's rim off, which changes its transmittance by up to this at any step. */
#define RIM_ERROR 0.015

#define POINT(...) ((brume_dvec3){{__VA_ARGS__}})

/* The density falls from the centre as 1 - (distance / radius)^2. */
typedef struct puff {
    brume_dvec3 center;
    double radius_m, density;
    double albedo[3], anisotropy;
} puff;

/* Zeroed, it is empty. */
typedef struct cloud {
    brume_grid grid;
    size_t count;
    puff puffs[MOST_PUFFS];
    brume_id volumes[MOST_PUFFS];
} cloud;

/* A stretch of a ray. */
typedef struct sight {
    brume_dvec3 from, to;
} sight;

double puff_density(const puff *ball, brume_dvec3 point);

/* A field's voxels fill the cube from -0.5 to 0.5. `desc` brings their values. */
brume_dvec3 voxel_center(size_t voxel);
brume_grid add_field(brume_grid_desc desc);
brume_grid add_puff_field(uint32_t bits);
void add_puff(cloud *smoke, puff ball);
#define PUFF(smoke, ...) add_puff((smoke), (puff){__VA_ARGS__})
#define VOLUME(...) add_smoke(SIZED(volume_desc, __VA_ARGS__))

/* In so small a picture, a block of 4x4 pixels would blur the light over much of a puff. */
void light_every_pixel(void);

/* What a pixel sees: of the first camera if `eye` is null, else of a perspective one there that
 * looks at the origin. */
sight sight_of(const brume_dvec3 *eye, size_t pixel);
double optical_depth(const cloud *smoke, sight line);
double phase_of(double cosine, double anisotropy);
/* From a sun, a point, or a spot whose inner cone holds the point. A sphere's light starts halfway
 * to its surface. */
double lux_through(const cloud *smoke, const brume_light_desc *light, brume_dvec3 point,
                   brume_dvec3 *to_light);
/* Nits, by quadrature. */
brume_dvec3 scattered_by(const cloud *smoke, const brume_light_desc *light, sight line);

/* The worst difference of any pixel. */
double transmittance_error(brume_picture picture, const cloud *smoke, const brume_dvec3 *eye);
/* As `difference`, against light that has scattered once. */
double scattering_error(brume_picture picture, const cloud *smoke, const brume_light_desc *light,
                        const brume_dvec3 *eye);
