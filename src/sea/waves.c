/* Brings a sea's doubles to the floats of one place and moment. */
#include "sea/sea.h"

static float fraction(double value) {
    return (float)(value - floor(value));
}

static brume_wave_layer place_layer(const brume_sea *sea, uint32_t layer, double x, double z) {
    /* The second copy of the long waves is shifted too, or the two would agree at the origin. */
    static const double turns_radians[BRUME_WAVE_LAYERS] = {-0.15, 0.17};
    const brume_cascade *cascade = &sea->spectrum->cascades[layer ? layer - 1 : 0];
    const double radians = -sea->settings.wind_direction * BRUME_RADIANS_PER_DEGREE +
                           cascade->turn_radians + turns_radians[layer];
    const double cosine = cos(radians), sine = sin(radians), shift = 0.37 * layer;
    return (brume_wave_layer){
        .axis = {{(float)cosine, (float)sine}},
        .origin_tiles = {{fraction((x * cosine + z * sine) / cascade->size_m + shift),
                          fraction((z * cosine - x * sine) / cascade->size_m + shift)}},
        .tiles_per_m = (float)(1 / cascade->size_m),
        .slope_variance = cascade->slope_variance,
        .wavelength_m = cascade->wavelength_m,
    };
}

static void place_gusts(const brume_spectrum *spectrum, double x, double z, double seconds,
                        brume_waves *waves) {
    static const float along_x[4] = {BRUME_GUSTS_ALONG_X}, along_z[4] = {BRUME_GUSTS_ALONG_Z};
    static const double radians_per_second[4] = {0.004, -0.003, 0.05, -0.04};
    waves->gust_radians_per_m = (float)(2.3 / spectrum->cascades[0].size_m);
    for (int i = 0; i < 4; i++) {
        const double radians = waves->gust_radians_per_m * (x * along_x[i] + z * along_z[i]) +
                               radians_per_second[i] * seconds;
        waves->gust_phases.raw[i] = (float)fmod(radians, 2 * BRUME_PI);
    }
}

brume_waves brume_waves_around(const brume_sea *sea, double x, double z, double seconds) {
    const brume_coast *coast = &sea->coast;
    brume_waves waves = {
        .origin_coast_m = {{(float)(x - coast->corner_x), (float)(z - coast->corner_z)}},
        .coast_size_m = {{(float)(coast->cell_m * coast->width),
                          (float)(coast->cell_m * coast->height)}},
    };
    const brume_spectrum *spectrum = sea->spectrum;
    if (!spectrum)
        return waves;
    for (uint32_t layer = 0; layer < BRUME_WAVE_LAYERS; layer++)
        waves.layers[layer] = place_layer(sea, layer, x, z);
    place_gusts(spectrum, x, z, seconds, &waves);
    waves.height_m = (float)spectrum->height_m;
    waves.surf_height_m = coast->cells ? (float)brume_surf_height_m(&sea->settings) : 0;
    waves.reach_m = fmaxf(1.25F * waves.height_m, waves.surf_height_m + 0.4F * waves.height_m);
    /* The longest waves of a sea are the ones that stand up on a beach. */
    waves.surf_seconds = (float)(1.6 * sqrt(2 * BRUME_PI * spectrum->peak_wavelength_m / 9.81));
    waves.surf_phase = (float)fmod(seconds / waves.surf_seconds, BRUME_SURF_CYCLE);
    return waves;
}
