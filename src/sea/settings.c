#include "sea/settings.h"

#include "sea/spectrum.h"

#include <string.h>

#define ROW(key, member, least, most, literal)                                                     \
    {                                                                                              \
        key, offsetof(brume_water_desc, member),                                                   \
            sizeof((brume_water_desc){0}.member) / (sizeof(double)), least, most, literal          \
    }

const brume_water_row brume_water_rows[] = {
    ROW("level", level_m, -1e9, 1e9, 0),
    ROW("wave_height", wave_height_m, 0, 40, BRUME_WATER_WAVE_HEIGHT),
    ROW("wind_speed", wind_speed, 0, 40, BRUME_WATER_WIND_SPEED),
    ROW("wind_direction", wind_direction, -1e6, 1e6, 0),
    ROW("choppiness", choppiness, 0, 3, BRUME_WATER_CHOPPINESS),
    ROW("shore_waves", shore_waves, 0, 20, BRUME_WATER_SHORE_WAVES),
    ROW("ripples", ripples, 0, 10, BRUME_WATER_RIPPLES),
    ROW("ior", ior, 1, 3, 0),
    ROW("roughness", roughness, 0, 1, BRUME_WATER_ROUGHNESS),
    ROW("absorption", absorption, 0, 1e4, BRUME_WATER_ABSORPTION),
    ROW("scattering", scattering, 0, 1e4, BRUME_WATER_SCATTERING),
    ROW("color", color, 0, 1, BRUME_WATER_COLOR),
    ROW("shore_absorption", shore_absorption, 0, 1e4, BRUME_WATER_SHORE_ABSORPTION),
    ROW("shore_scattering", shore_scattering, 0, 1e4, BRUME_WATER_SHORE_SCATTERING),
    ROW("shore_color", shore_color, 0, 1, BRUME_WATER_SHORE_COLOR),
    ROW("color_distance", color_distance_m, 1e-3, 1e6, 0),
    ROW("shore_distance", shore_distance_m, 1e-3, 1e6, 0),
    ROW("shore_depth", shore_depth_m, 1e-3, 1e6, 0),
    ROW("tint", tint, 0, 1, BRUME_WATER_TINT),
    ROW("tint_depth", tint_depth_m, 1e-3, 1e6, 0),
    ROW("opacity", opacity, 0, 1, 0),
    ROW("opacity_depth", opacity_depth_m, 1e-3, 1e6, 0),
    ROW("opacity_from_above", opacity_from_above, -1, 100, 0),
    ROW("specular", specular, 0, 1, BRUME_WATER_SPECULAR),
    ROW("specular_facing", specular_facing, 0, 1, BRUME_WATER_SPECULAR_FACING),
    ROW("specular_power", specular_power, 0.1, 20, 0),
    ROW("specular_horizon", specular_horizon, 0, 1, BRUME_WATER_SPECULAR_HORIZON),
    ROW("horizon_distance", horizon_distance_m, 1e-3, 1e9, 0),
    ROW("depth_scale_down", depth_scale_down, 0, 100, BRUME_WATER_DEPTH_SCALE_DOWN),
    ROW("depth_scale_up", depth_scale_up, 0, 100, BRUME_WATER_DEPTH_SCALE_UP),
    ROW("reflection", reflection, 0, 1, BRUME_WATER_REFLECTION),
    ROW("reflection_depth", reflection_depth_m, 1e-3, 1e6, 0),
    ROW("scene_reflection", scene_reflection, 0, 1, BRUME_WATER_SCENE_REFLECTION),
    ROW("refraction", refraction, 0, 10, BRUME_WATER_REFRACTION),
    ROW("caustics", caustics, 0, 1, BRUME_WATER_CAUSTICS),
    ROW("foam", foam, 0, 10, BRUME_WATER_FOAM),
    ROW("shore_foam", shore_foam, 0, 10, BRUME_WATER_SHORE_FOAM),
    ROW("foam_color", foam_color, 0, 1, BRUME_WATER_FOAM_COLOR),
    ROW("wetness", wetness, 0, 1, BRUME_WATER_WETNESS),
    {0},
};

static const brume_water_desc defaults = {
    .wave_height_m = 0.6,
    .choppiness = 1,
    .shore_waves = 1,
    .ripples = 1,
    .ior = 1.333,
    .roughness = 0.05,
    .absorption = {0.35, 0.07, 0.03},
    .scattering = {0.01, 0.02, 0.03},
    .color_distance_m = 4,
    .shore_distance_m = 120,
    .shore_depth_m = 8,
    .tint = {1, 1, 1},
    .tint_depth_m = 0.5,
    .opacity_depth_m = 1,
    .specular = 1,
    .specular_facing = 1,
    .specular_power = 5,
    .specular_horizon = 1,
    .horizon_distance_m = 2000,
    .depth_scale_down = 1,
    .depth_scale_up = 1,
    .reflection = 1,
    .reflection_depth_m = 0.02,
    .scene_reflection = 1,
    .refraction = 1,
    .caustics = 1,
    .foam = 1,
    .shore_foam = 1,
    .foam_color = {0.8, 0.8, 0.8},
    .wetness = 1,
};

/* What each changes of the defaults. */
static const brume_water_desc presets[] = {
    [BRUME_WATER_OCEAN] = {0},
    [BRUME_WATER_TROPICAL] = {.wave_height_m = 0.4,
                              .absorption = {0.34, 0.058, 0.016},
                              .scattering = {0.006, 0.014, 0.022},
                              .shore_absorption = {0.42, 0.05, 0.04},
                              .shore_scattering = {0.03, 0.06, 0.06}},
    [BRUME_WATER_NORTHERN_SEA] = {.wave_height_m = 2,
                                  .absorption = {0.45, 0.17, 0.2},
                                  .scattering = {0.07, 0.08, 0.08},
                                  .shore_absorption = {0.6, 0.36, 0.55},
                                  .shore_scattering = {0.45, 0.42, 0.4},
                                  .choppiness = 1.3,
                                  .shore_waves = 0.7},
    [BRUME_WATER_MURKY_HARBOUR] = {.wave_height_m = 0.12,
                                   .absorption = {1, 0.7, 1.2},
                                   .scattering = {0.45, 0.5, 0.45},
                                   .shore_waves = 0.3,
                                   .foam_color = {0.6, 0.58, 0.5}},
    [BRUME_WATER_LAKE] = {.wave_height_m = 0.04,
                          .absorption = {0.5, 0.27, 0.5},
                          .scattering = {0.04, 0.05, 0.05},
                          .shore_waves = 0.5,
                          .shore_foam = 0.3},
};

static bool is_zero(const double *values, size_t count) {
    return values[0] == 0 && (count == 1 || (values[1] == 0 && values[2] == 0));
}

static bool check_row(brume_water_desc *desc, const brume_water_row *row, brume_error *error) {
    const double *values = brume_water_values(desc, row);
    for (size_t index = 0; index < row->count && !is_zero(values, row->count); index++)
        if (!(values[index] >= row->least && values[index] <= row->most))
            return brume_fail(error, BRUME_ERROR_ARGUMENT, "%s is %g, but must be from %g to %g",
                              row->key, values[index], row->least, row->most);
    return true;
}

static bool check(brume_water_desc *desc, brume_error *error) {
    if ((size_t)desc->preset >= sizeof presets / sizeof *presets)
        return brume_fail(error, BRUME_ERROR_ARGUMENT, "preset has the unknown value %d",
                          (int)desc->preset);
    for (const brume_water_row *row = brume_water_rows; row->key; row++)
        if (!check_row(desc, row, error))
            return false;
    const double *low = desc->coast_min, *high = desc->coast_max;
    const bool is_given = low[0] != 0 || low[1] != 0 || high[0] != 0 || high[1] != 0;
    for (int axis = 0; axis < 2 && is_given; axis++)
        if (!(-1e9 <= low[axis] && low[axis] < high[axis] && high[axis] <= 1e9))
            return brume_fail(error, BRUME_ERROR_ARGUMENT,
                              "the coast's max must be above its min, and both within 1e9");
    return true;
}

/* Sets the bit of each field that then has a value. */
static void fill_in(brume_water_desc *desc, brume_water_desc fallback) {
    for (const brume_water_row *row = brume_water_rows; row->key; row++) {
        double *values = brume_water_values(desc, row);
        if (!(desc->literal & row->literal) && is_zero(values, row->count))
            memcpy(values, brume_water_values(&fallback, row), row->count * sizeof *values);
        desc->literal |= is_zero(values, row->count) ? 0 : row->literal;
    }
}

/* White shows as the colour after that distance. Scattering in proportion gives deep water the same
 * hue. */
static void apply_color(const brume_water_desc *desc, const double color[3], double absorption[3],
                        double scattering[3]) {
    const double distance_m =
        desc->color_distance_m > 0 ? desc->color_distance_m : defaults.color_distance_m;
    for (int channel = 0; channel < 3; channel++) {
        const double extinction = -log(fmax(color[channel], 1e-6)) / distance_m;
        scattering[channel] = 0.6 * color[channel] * extinction;
        absorption[channel] = extinction - scattering[channel];
    }
}

bool brume_water_complete(brume_water_desc *desc, brume_error *error) {
    if (!check(desc, error))
        return false;
    fill_in(desc, (brume_water_desc){0});
    if (desc->literal & BRUME_WATER_WIND_SPEED && !(desc->literal & BRUME_WATER_WAVE_HEIGHT)) {
        desc->wave_height_m = brume_height_from_wind(desc->wind_speed);
        desc->literal |= BRUME_WATER_WAVE_HEIGHT;
    }
    if (desc->literal & BRUME_WATER_COLOR) {
        apply_color(desc, desc->color, desc->absorption, desc->scattering);
        desc->literal |= BRUME_WATER_ABSORPTION | BRUME_WATER_SCATTERING;
    }
    if (desc->literal & BRUME_WATER_SHORE_COLOR) {
        apply_color(desc, desc->shore_color, desc->shore_absorption, desc->shore_scattering);
        desc->literal |= BRUME_WATER_SHORE_ABSORPTION | BRUME_WATER_SHORE_SCATTERING;
    }
    fill_in(desc, presets[desc->preset]);
    fill_in(desc, defaults);
    brume_water_desc derived = {.wind_speed = brume_wind_from_height(desc->wave_height_m)};
    memcpy(derived.shore_absorption, desc->absorption, sizeof desc->absorption);
    memcpy(derived.shore_scattering, desc->scattering, sizeof desc->scattering);
    fill_in(desc, derived);
    return true;
}
