#include "world/fire.h"

#include "world/black_body.h"
#include "world/transform.h"

#include <math.h>

enum {
    /* Temperatures that pass this are kelvin: solvers' own scales stay far below. */
    SURELY_KELVIN = 250,
    FIRST_GLOW_KELVIN = 800, /* the Draper point */
    CLEAR_GLOW_KELVIN = 1000,
    HOTTEST_KELVIN = 12000, /* the most that the automatic range follows */
    DEFAULT_LOW_KELVIN = 1100,
    DEFAULT_HIGH_KELVIN = 2500,
};

/* The automatic range ends at this many typical values, so that a few hot voxels do not set it. */
static const double PEAK_OVER_TYPICAL = 2.5;
/* Heat lingers in the smoke, so the lowest share of a temperature's range does not glow. */
static const double COLD_SHARE = 0.3;
/* The hot core's share of a typical line through the channel. */
static const double CORE_SHARE = 0.5;
/* A typical line through a hollow flame crosses a few sheets, of about a voxel each. */
static const double SHEET_VOXELS = 6;

static bool check_pair(const char *name, const double pair[2], brume_error *error) {
    return brume_field_is_zero(pair, 2) || pair[0] < pair[1] ||
           brume_fail(error, BRUME_ERROR_ARGUMENT, "%s must rise, but %g follows %g", name, pair[1],
                      pair[0]);
}

static bool check_ramp(const brume_ramp_stop *stops, size_t count, brume_error *error) {
    if (count && !stops)
        return brume_fail(error, BRUME_ERROR_ARGUMENT, "fire_ramp is null");
    for (size_t index = 0; index < count; index++) {
        const brume_field_range ranges[] = {
            BRUME_RANGE_OF(&stops[index], position, index ? stops[index - 1].position : 0, 1),
            BRUME_RANGE_OF(&stops[index], color, 0, 1e6),
        };
        if (!brume_fields_check(ranges, BRUME_COUNT(ranges), error))
            return brume_fail_within(error, "stop %zu of the fire's ramp", index);
    }
    return true;
}

bool brume_fire_check(const brume_volume_desc *desc, brume_error *error) {
    const brume_field_range ranges[] = {
        BRUME_UNSIGNED(desc, fire_intensity),
        BRUME_UNSIGNED(desc, fire_range),
        BRUME_UNSIGNED(desc, fire_kelvin),
    };
    return brume_choice_check("fire", (int)desc->fire, BRUME_FIRE_DENSITY, error) &&
           brume_fields_check(ranges, BRUME_COUNT(ranges), error) &&
           check_pair("fire_range", desc->fire_range, error) &&
           check_pair("fire_kelvin", desc->fire_kelvin, error) &&
           check_ramp(desc->fire_ramp, desc->fire_ramp_count, error);
}

static float max_of(const brume_bvol_description *description, brume_channel channel) {
    return description->channels[channel].statistics.max_value;
}

static brume_channel choose_channel(brume_fire fire, const brume_bvol_description *description) {
    if (fire == BRUME_FIRE_DENSITY)
        return description->smoke_channel;
    const bool is_flame =
        fire == BRUME_FIRE_FLAME ||
        (fire != BRUME_FIRE_TEMPERATURE && max_of(description, BRUME_CHANNEL_FLAME) > 0);
    return is_flame ? BRUME_CHANNEL_FLAME : BRUME_CHANNEL_TEMPERATURE;
}

/* Solvers keep a temperature just to make smoke rise. Blender's fire always has a flame. */
static bool is_only_warm(const brume_bvol_description *description, brume_channel channel) {
    if (channel != BRUME_CHANNEL_TEMPERATURE || description->smoke_channel != BRUME_CHANNEL_DENSITY)
        return false;
    const float hottest = max_of(description, channel);
    return description->solver == BRUME_SOLVER_BLENDER ||
           (hottest > SURELY_KELVIN && hottest < CLEAR_GLOW_KELVIN);
}

static bool holds_kelvin(const brume_bvol_description *description, brume_channel channel) {
    return channel == BRUME_CHANNEL_TEMPERATURE &&
           max_of(description, channel) >= CLEAR_GLOW_KELVIN &&
           description->channels[channel].statistics.typical_value < HOTTEST_KELVIN;
}

static void choose_range(const brume_volume_desc *desc, const brume_bvol_description *description,
                         brume_fire_look *look) {
    const brume_volume_statistics *statistics = &description->channels[look->channel].statistics;
    double high = fmin(statistics->max_value, PEAK_OVER_TYPICAL * statistics->typical_value);
    double low = look->channel == BRUME_CHANNEL_TEMPERATURE ? COLD_SHARE * high : 0;
    if (desc->fire_range[1] > 0) {
        low = desc->fire_range[0];
        high = desc->fire_range[1];
    } else if (holds_kelvin(description, look->channel)) {
        low = FIRST_GLOW_KELVIN;
        high = fmin(statistics->max_value, HOTTEST_KELVIN);
    }
    /* Empty space must not glow, whatever colour a ramp starts with. */
    look->glow.low = fmaxf((float)fmax(low, high / 1000), 1e-30f);
    look->glow.high = fmaxf((float)high, 1.0001f * look->glow.low);
}

static brume_vec3 ramp_color(const brume_ramp_stop *stops, size_t count, double position) {
    size_t after = 0;
    while (after + 1 < count && stops[after].position < position)
        after++;
    const brume_ramp_stop *from = &stops[after ? after - 1 : 0], *to = &stops[after];
    const double span = to->position - from->position;
    const double share = span > 0 ? fmin((position - from->position) / span, 1) : 1;
    return glms_vec3_lerp(brume_color_from(from->color, 1), brume_color_from(to->color, 1),
                          (float)share);
}

/* The brightness follows all the power that the body gives off, by Stefan and Boltzmann. Its
 * visible part rises so steeply that only the hottest voxels would show. */
static brume_vec3 body_color(const double kelvin[2], double position) {
    const double here = kelvin[0] + position * (kelvin[1] - kelvin[0]);
    const double coldest = pow(kelvin[0] / kelvin[1], 4);
    return glms_vec3_scale(brume_black_body_color(here),
                           (float)((pow(here / kelvin[1], 4) - coldest) / (1 - coldest)));
}

/* A sheet as thin as a voxel is bright where it meets the voxels' centres and faint between them. A
 * steep response would draw that as contour lines, so its brightness follows the value. */
static brume_vec3 sheet_color(const double kelvin[2], double position) {
    const double here = kelvin[0] + sqrt(position) * (kelvin[1] - kelvin[0]);
    return glms_vec3_scale(brume_black_body_color(here), (float)(CORE_SHARE * position));
}

static bool is_sheet(const brume_bvol_description *description, brume_channel channel) {
    const brume_bvol_channel *flame = &description->channels[channel];
    return channel == BRUME_CHANNEL_FLAME &&
           flame->statistics.typical_optical_depth / flame->statistics.typical_value <
               SHEET_VOXELS * brume_affine_mean_scale(&flame->volume_from_voxel);
}

static void fill_glow(const brume_volume_desc *desc, const brume_bvol_description *description,
                      brume_fire_look *look) {
    const brume_volume_statistics *statistics = &description->channels[look->channel].statistics;
    const double core_length =
        CORE_SHARE * statistics->typical_optical_depth / statistics->typical_value;
    const double own[] = {look->glow.low, look->glow.high},
                 usual[] = {DEFAULT_LOW_KELVIN, DEFAULT_HIGH_KELVIN};
    const double *kelvin = holds_kelvin(description, look->channel) ? own : usual;
    if (desc->fire_kelvin[1] > 0)
        kelvin = desc->fire_kelvin;
    brume_vec3 (*const heat_color)(const double[2], double) =
        is_sheet(description, look->channel) ? sheet_color : body_color;
    for (int step = 0; step < BRUME_GLOW_STEPS; step++) {
        const double position = step / (BRUME_GLOW_STEPS - 1.0);
        const brume_vec3 color = desc->fire_ramp_count
                                     ? ramp_color(desc->fire_ramp, desc->fire_ramp_count, position)
                                     : heat_color(kelvin, position);
        look->glow.nits_per_m[step] =
            glms_vec3_scale(color, (float)fmin(1 / core_length, BRUME_MAX_MAGNITUDE));
    }
}

void brume_fire_prepare(const brume_volume_desc *desc, const brume_grid_resource *grid,
                        const brume_log *log, brume_fire_look *look) {
    const brume_bvol_description *description = &grid->bvol.description;
    *look =
        (brume_fire_look){.is_prepared = true, .channel = choose_channel(desc->fire, description)};
    const bool is_automatic = desc->fire == BRUME_FIRE_DEFAULT;
    if (desc->fire == BRUME_FIRE_NONE ||
        (is_automatic && (grid->has_named_smoke || grid->is_only_smoke ||
                          is_only_warm(description, look->channel))))
        return;
    const brume_volume_statistics *statistics = &description->channels[look->channel].statistics;
    look->glows = statistics->typical_value > 0 && statistics->typical_optical_depth > 0;
    if (look->glows) {
        choose_range(desc, description, look);
        fill_glow(desc, description, look);
    } else if (!is_automatic) {
        brume_log_print(log, BRUME_LOG_WARNING, "%s: it has no %s to make fire from",
                        grid->resource.object.label,
                        desc->fire == BRUME_FIRE_LIKELIEST ? "flame or temperature"
                                                           : brume_channel_name(look->channel));
    }
}

brume_vec3 brume_glow_at(const brume_snapshot_glow *glow, double value) {
    if (value < glow->low)
        return glms_vec3_zero();
    const double position =
        fmin((value - glow->low) / (glow->high - glow->low), 1) * (BRUME_GLOW_STEPS - 1);
    const int step = BRUME_MIN((int)position, BRUME_GLOW_STEPS - 2);
    return glms_vec3_lerp(glow->nits_per_m[step], glow->nits_per_m[step + 1],
                          (float)(position - step));
}
