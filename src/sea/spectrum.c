#include "sea/spectrum.h"

#include "base/affine.h"
#include "base/random.h"
#include "sea/shape.h"

static const double clock_seconds = 2048;
/* Of one cascade's tile to the next. No small multiple of it is whole. */
static const double cascade_ratio = 3.87;
/* Pierson and Moskowitz's, for the square of the wind. */
static const double height_per_wind = 0.21 / 9.81, wavelength_per_wind = 0.83;

double brume_height_from_wind(double wind_m_per_second) {
    return height_per_wind * wind_m_per_second * wind_m_per_second;
}

double brume_wind_from_height(double height_m) {
    return sqrt(height_m / height_per_wind);
}

uint32_t brume_wave_clock(double seconds) {
    const double rounds = seconds / clock_seconds;
    return (uint32_t)(uint64_t)((rounds - floor(rounds)) * 0x1p32);
}

/* JONSWAP's shape over the plane of wave vectors, with `ratio` to the peak's wave number. Short
 * waves spread more widely about the wind, and a light wind raises few. */
static double density_at(double ratio, double radians, double wind_m_per_second) {
    const double off_peak = (sqrt(ratio) - 1) / 0.08;
    const double peak = pow(1.8, exp(-0.5 * off_peak * off_peak));
    const double tail = 4 + 0.7 * fmax(1 - wind_m_per_second / 4, 0);
    const double focus = 2 + 9 * fmin(ratio * ratio, 1 / ratio);
    const double spread = sqrt(focus + 0.25) * pow(0.5 + 0.5 * cos(radians), focus) + 0.08;
    return pow(ratio, -tail) * exp(-1.25 / (ratio * ratio)) * peak * spread;
}

static brume_wave_mode draw_mode(const brume_spectrum *spectrum, uint32_t index, int x, int z) {
    const brume_cascade *cascade = &spectrum->cascades[index];
    const double cycles = hypot(x, z), fewest = index ? BRUME_WAVE_CYCLES / cascade_ratio : 0;
    if (cycles <= fewest || cycles > BRUME_WAVE_CYCLES)
        return (brume_wave_mode){0};
    const double density =
        density_at(cycles * spectrum->peak_wavelength_m / cascade->size_m,
                   atan2(z, x) + cascade->turn_radians, spectrum->wind_m_per_second);
    const uint32_t seed = brume_scramble(index + brume_scramble(x + brume_scramble(z)));
    const double size = sqrt(-density * log(1.0 - brume_unit_from(seed))) / cascade->size_m;
    const double phase = 2 * BRUME_PI * brume_unit_from(brume_scramble(seed));
    const double radians_per_second = sqrt(9.81 * 2 * BRUME_PI * cycles / cascade->size_m);
    return (brume_wave_mode){
        {{(float)(size * cos(phase)), (float)(size * sin(phase))}},
        (uint32_t)round(radians_per_second * clock_seconds / (2 * BRUME_PI)),
    };
}

/* Returns the variance of its height. */
static double draw_cascade(brume_spectrum *spectrum, uint32_t index) {
    double variance = 0;
    for (int row = 0; row < BRUME_WAVE_MODES; row++)
        for (int column = 0; column < BRUME_WAVE_MODES; column++) {
            brume_wave_mode *mode = &spectrum->modes[index][row][column];
            *mode = draw_mode(spectrum, index, column - BRUME_WAVE_CYCLES, row - BRUME_WAVE_CYCLES);
            variance += glms_vec2_norm2(mode->amplitude_m) / 2;
        }
    return variance;
}

static void scale_cascade(brume_spectrum *spectrum, uint32_t index, float factor) {
    brume_cascade *cascade = &spectrum->cascades[index];
    double lift_m = 0, slope_variance = 0;
    for (int row = 0; row < BRUME_WAVE_MODES; row++)
        for (int column = 0; column < BRUME_WAVE_MODES; column++) {
            brume_wave_mode *mode = &spectrum->modes[index][row][column];
            mode->amplitude_m = glms_vec2_scale(mode->amplitude_m, factor);
            const double per_m = 2 * BRUME_PI / cascade->size_m *
                                 hypot(column - BRUME_WAVE_CYCLES, row - BRUME_WAVE_CYCLES);
            lift_m += per_m * glms_vec2_norm2(mode->amplitude_m) / 2;
            slope_variance += per_m * per_m * glms_vec2_norm2(mode->amplitude_m) / 2;
        }
    cascade->lift_m = (float)lift_m;
    cascade->slope_variance = (float)slope_variance;
    cascade->wavelength_m = (float)(cascade->size_m / (index ? 24 : 16));
}

void brume_spectrum_generate(brume_spectrum *spectrum, double height_m, double wind_m_per_second) {
    static const double turns_radians[BRUME_WAVE_CASCADES] = {0, 0.61, -0.43, 1.09};
    /* A sea cannot be much steeper than this, and much flatter it would look like none. */
    const double wavelength_m =
        fmin(fmax(wavelength_per_wind * wind_m_per_second * wind_m_per_second, 20 * height_m),
             90 * height_m);
    spectrum->height_m = height_m;
    spectrum->wind_m_per_second = wind_m_per_second;
    spectrum->peak_wavelength_m = fmax(wavelength_m, 5);
    double variance = 0;
    for (uint32_t index = 0; index < BRUME_WAVE_CASCADES; index++) {
        spectrum->cascades[index].size_m =
            8 * spectrum->peak_wavelength_m / pow(cascade_ratio, index);
        spectrum->cascades[index].turn_radians = turns_radians[index];
        variance += draw_cascade(spectrum, index);
    }
    /* The significant height is four deviations. */
    for (uint32_t index = 0; index < BRUME_WAVE_CASCADES; index++)
        scale_cascade(spectrum, index, (float)(height_m / 4 / sqrt(variance)));
}
