/* Single scattering in a slab of air and haze has a closed form. Light that is scattered more
 * often is taken to come evenly from everywhere. */
#include "format/sky_daylight.h"

#include "base/memory.h"

#include <math.h>

static const double sun_lux = 100000;
/* Optical depths, straight up. */
static const double air_depths[3] = {0.052, 0.108, 0.245};
static const double haze_depth = 0.03;
static const double haze_anisotropy = 0.65;
/* The radiance of the air by light that was scattered before, for each lux of a high sun. */
static const double ambient_nits_per_lux[3] = {0.036, 0.054, 0.086};
static const double ground_albedo = 0.16;
/* The sine of the angle below the horizon at which a third of the haze is left over the ground. */
static const double ground_haze_sine = 0.07;

/* The length of a path through the air, over that straight up (Rozenberg, 1966). */
static double air_mass(double elevation_sine) {
    const double sine = fmax(elevation_sine, 0);
    return 1 / (sine + 0.025 * exp(-11 * sine));
}

/* What is the same all around one row of the map, in one channel. */
typedef struct row_light {
    double air_nits, haze_nits; /* still to be multiplied by their phase functions */
    double even_nits;
} row_light;

static row_light light_row(double view_sine, double sun_sine, int channel) {
    const double depth = air_depths[channel] + haze_depth;
    /* The light fades through civil twilight. */
    const double lux = sun_lux * exp(60 * fmin(sun_sine, 0));
    const double sun_height = fmax(sun_sine, 0) + 0.01;
    const double view_mass = air_mass(view_sine);
    const double sun_mass = air_mass(sun_sine);
    const double excess = depth * (view_mass - sun_mass);
    const double mean_transmittance =
        exp(-depth * sun_mass) * (fabs(excess) > 1e-6 ? -expm1(-excess) / excess : 1);
    const double scattered = lux * view_mass * mean_transmittance;
    const double ambient =
        lux * sqrt(sun_height) * ambient_nits_per_lux[channel] * -expm1(-depth * view_mass);
    const double ground = lux * sun_height * ground_albedo / BRUME_PI;
    const double sky_share = exp(fmin(view_sine, 0) / ground_haze_sine);
    return (row_light){sky_share * scattered * air_depths[channel],
                       sky_share * scattered * haze_depth,
                       sky_share * ambient + (1 - sky_share) * ground};
}

static double rayleigh_phase(double cosine) {
    return 3 * (1 + cosine * cosine) / (16 * BRUME_PI);
}

static double henyey_greenstein_phase(double cosine, double anisotropy) {
    const double base = 1 + anisotropy * anisotropy - 2 * anisotropy * cosine;
    return (1 - anisotropy * anisotropy) / (4 * BRUME_PI * base * sqrt(base));
}

brume_sphere_map brume_daylight_map(brume_dvec3 to_sun, uint32_t width, uint32_t height) {
    float *rgb = brume_allocate((size_t)width * height, 3 * sizeof *rgb);
    float *value = rgb;
    for (uint32_t y = 0; y < height; y++) {
        const double up = cos(BRUME_PI * (y + 0.5) / height);
        const double level = sqrt(1 - up * up);
        const row_light lights[3] = {light_row(up, to_sun.y, 0), light_row(up, to_sun.y, 1),
                                     light_row(up, to_sun.y, 2)};
        for (uint32_t x = 0; x < width; x++) {
            const double longitude = 2 * BRUME_PI * ((x + 0.5) / width - 0.5);
            const double cosine =
                up * to_sun.y + level * (cos(longitude) * to_sun.x + sin(longitude) * to_sun.z);
            const double air = rayleigh_phase(cosine);
            const double haze = henyey_greenstein_phase(cosine, haze_anisotropy);
            for (const row_light *light = lights; light < lights + 3; light++)
                *value++ = light->air_nits * air + light->haze_nits * haze + light->even_nits;
        }
    }
    return (brume_sphere_map){width, height, rgb};
}
