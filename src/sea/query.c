/* The surface at one point, summed mode by mode. */
#include "sea/sea.h"

static brume_vec2 turn_by(double radians) {
    return (brume_vec2){{cosf((float)radians), sinf((float)radians)}};
}

/* Of complex numbers. */
static brume_vec2 product(brume_vec2 a, brume_vec2 b) {
    return (brume_vec2){{a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x}};
}

/* Averaging over a Gaussian dims each mode by a factor for either axis. */
static void tabulate_turns(float place_tiles, float radius_tiles, int cycles, brume_vec2 *turns) {
    for (int cycle = 0; cycle <= cycles; cycle++) {
        const float radians = BRUME_TURN * (float)cycle * radius_tiles;
        turns[cycle] = glms_vec2_scale(turn_by(BRUME_TURN * (float)cycle * place_tiles),
                                       expf(-radians * radians / 8));
        turns[-cycle] = (brume_vec2){{turns[cycle].x, -turns[cycle].y}};
    }
}

/* What a mode adds to the rise, to the slope along a row, and to the shift along and across it. */
static void tabulate_weights(brume_sea_moment *moment) {
    for (int row = 0; row < BRUME_WAVE_MODES; row++)
        for (int column = 0; column < BRUME_WAVE_MODES; column++) {
            const float along = (float)(column - BRUME_WAVE_CYCLES),
                        length = hypotf(along, (float)(row - BRUME_WAVE_CYCLES)) + 1e-9F;
            moment->weights[row][column] = (brume_vec4){{1, along, along / length, 1 / length}};
        }
}

static void reach_moment(const brume_sea *sea, brume_sea_moment *moment, double seconds) {
    if (moment->spectrum_serial == sea->spectrum_serial && moment->seconds == seconds)
        return;
    if (moment->spectrum_serial == 0)
        tabulate_weights(moment);
    moment->spectrum_serial = sea->spectrum_serial;
    moment->seconds = seconds;
    const uint32_t clock = brume_wave_clock(seconds);
    for (uint32_t cascade = 0; cascade + 1 < BRUME_SHAPING_LAYERS; cascade++)
        for (int row = 0; row < BRUME_WAVE_MODES; row++)
            for (int column = 0; column < BRUME_WAVE_MODES; column++) {
                const brume_wave_mode mode = sea->spectrum->modes[cascade][row][column];
                moment->amplitudes_m[cascade][row][column] =
                    product(mode.amplitude_m, turn_by(-(mode.turns * clock * 0x1p-31) * BRUME_PI));
            }
}

/* Four weighted sums of complex numbers. */
typedef struct row_sums {
    brume_vec4 real, imaginary;
} row_sums;

/* A row's modes share their turn across it, so that is applied only to the sums. */
static row_sums sum_row(const brume_vec2 *amplitudes_m, const brume_vec2 *turns,
                        const brume_vec4 *weights, int cycles) {
    row_sums sums = {0};
    for (int column = BRUME_WAVE_CYCLES - cycles; column <= BRUME_WAVE_CYCLES + cycles; column++) {
        const brume_vec2 wave = product(amplitudes_m[column], turns[column]);
        sums.real = glms_vec4_muladds(weights[column], wave.x, sums.real);
        sums.imaginary = glms_vec4_muladds(weights[column], wave.y, sums.imaginary);
    }
    return sums;
}

/* Crests are sharpened by moving the water towards them, here to the second order. */
static float layer_rise(const brume_sea *sea, const brume_sea_moment *moment, uint32_t cascade,
                        const brume_wave_layer *layer, float radius_m) {
    const float radius_tiles = radius_m * layer->tiles_per_m;
    const int cycles = (int)fminf(1 / (radius_tiles + 1e-6F), BRUME_WAVE_CYCLES);
    brume_vec2 turns[2][BRUME_WAVE_MODES];
    for (int axis = 0; axis < 2; axis++)
        tabulate_turns(layer->origin_tiles.raw[axis], radius_tiles, cycles,
                       &turns[axis][BRUME_WAVE_CYCLES]);
    float rise_m = 0;
    brume_vec2 shift_m = {0}, slope_per_turn = {0};
    for (int row = BRUME_WAVE_CYCLES - cycles; row <= BRUME_WAVE_CYCLES + cycles; row++) {
        const row_sums sums =
            sum_row(moment->amplitudes_m[cascade][row], turns[0], moment->weights[row], cycles);
        const brume_vec2 turn = turns[1][row];
        const brume_vec4 sines =
            glms_vec4_muladds(sums.real, turn.y, glms_vec4_scale(sums.imaginary, turn.x));
        const float across = (float)(row - BRUME_WAVE_CYCLES);
        rise_m += sums.real.x * turn.x - sums.imaginary.x * turn.y;
        slope_per_turn = glms_vec2_sub(slope_per_turn, (brume_vec2){{sines.y, across * sines.x}});
        shift_m = glms_vec2_sub(shift_m, (brume_vec2){{sines.z, across * sines.w}});
    }
    const brume_vec2 slope = glms_vec2_scale(slope_per_turn, BRUME_TURN * layer->tiles_per_m);
    const float lift_m = radius_m > 0 ? 0 : sea->spectrum->cascades[cascade].lift_m;
    return rise_m + (float)sea->settings.choppiness * (lift_m - glms_vec2_dot(shift_m, slope));
}

static float rise_at(const brume_sea *sea, const brume_sea_moment *moment, brume_sea_query query) {
    const brume_waves waves = brume_waves_around(sea, query.x, query.z, query.seconds);
    const brume_shore shore = brume_coast_at(&sea->coast, query.x, query.z);
    const brume_gusts gusts = brume_gusts_at(waves.gust_phases);
    const float surf_share = brume_surf_share(shore, waves.surf_height_m);
    const float swell_share = brume_swell_share(shore, surf_share, waves.height_m);
    float rise_m = 0;
    for (uint32_t layer = 0; layer < BRUME_SHAPING_LAYERS; layer++)
        rise_m += brume_layer_weight(layer, gusts, swell_share) *
                  layer_rise(sea, moment, layer ? layer - 1 : 0, &waves.layers[layer],
                             (float)query.radius_m);
    if (surf_share <= 0)
        return rise_m;
    const float phase =
        waves.surf_phase + brume_surf_phase(shore, waves.surf_height_m, waves.surf_seconds);
    return rise_m +
           surf_share *
               brume_breaker_at(shore, phase, waves.surf_height_m, waves.surf_seconds).rise_m;
}

brume_sea_point brume_sea_at(const brume_sea *sea, brume_sea_moment *moment,
                             brume_sea_query query) {
    if (!sea->spectrum)
        return (brume_sea_point){.normal = {{0, 1, 0}}};
    reach_moment(sea, moment, query.seconds);
    const double step_m = fmax(1e-3 * sea->spectrum->peak_wavelength_m, query.radius_m / 2);
    const double rise_m = rise_at(sea, moment, query);
    brume_sea_query east = query, south = query;
    east.x += step_m;
    south.z += step_m;
    const brume_dvec3 normal = {
        {rise_m - rise_at(sea, moment, east), step_m, rise_m - rise_at(sea, moment, south)}};
    return (brume_sea_point){rise_m, brume_dvec3_normalize(normal)};
}
