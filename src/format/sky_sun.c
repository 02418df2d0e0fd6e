#include "format/sky_sun.h"

#include "base/affine.h"
#include "base/memory.h"

#include <math.h>

/* A photographed sun bleeds over a few degrees. The ring beyond shows what lies behind it. */
static const double glare_radians = 5 * BRUME_RADIANS_PER_DEGREE;
static const double ring_radians = 8 * BRUME_RADIANS_PER_DEGREE;
/* What is left in the sun's place, over the ring's mean: the sky brightens towards a sun. */
static const double aureole_gain = 2;

/* A softbox, or a bright patch of cloud, fails one of these. */
static const double least_lead = 4;     /* over the brightest texel beyond the glare */
static const double least_share = 0.01; /* of the light of the whole sky */
static const double widest_radians = 5 * BRUME_RADIANS_PER_DEGREE;

typedef struct texel {
    float *rgb;
    brume_dvec3 direction;
    double steradians;
} texel;

typedef struct survey {
    BRUME_ARRAY(texel) glare;
    brume_dvec3 ring_sum; /* of colour times solid angle */
    double ring_steradians;
    double rival_luminance, total_light;
} survey;

static double luminance(brume_dvec3 color) {
    return 0.2126 * color.x + 0.7152 * color.y + 0.0722 * color.z;
}

static brume_dvec3 color_of(const float *rgb) {
    return (brume_dvec3){{rgb[0], rgb[1], rgb[2]}};
}

static double polar_angle(const brume_sphere_map *map, size_t y) {
    return BRUME_PI * (y + 0.5) / map->height;
}

static brume_dvec3 direction_of(const brume_sphere_map *map, size_t x, size_t y) {
    const double longitude = 2 * BRUME_PI * ((x + 0.5) / map->width - 0.5);
    const double polar = polar_angle(map, y);
    return (brume_dvec3){{sin(polar) * cos(longitude), cos(polar), sin(polar) * sin(longitude)}};
}

static size_t find_peak(const brume_sphere_map *map) {
    size_t peak = 0;
    for (size_t index = 1; index < (size_t)map->width * map->height; index++)
        if (luminance(color_of(&map->rgb[3 * index])) > luminance(color_of(&map->rgb[3 * peak])))
            peak = index;
    return peak;
}

static void survey_row(const brume_sphere_map *map, size_t y, brume_dvec3 center, survey *found) {
    const double polar = polar_angle(map, y);
    const double steradians =
        4 * BRUME_PI / map->width * sin(polar) * sin(BRUME_PI / 2 / map->height);
    const bool is_near = fabs(polar - acos(center.y)) < ring_radians;
    for (size_t x = 0; x < map->width; x++) {
        float *rgb = &map->rgb[3 * (y * map->width + x)];
        const brume_dvec3 color = color_of(rgb);
        const brume_dvec3 direction = is_near ? direction_of(map, x, y) : (brume_dvec3){0};
        const double cosine = is_near ? brume_dvec3_dot(direction, center) : -1;
        found->total_light += luminance(color) * steradians;
        if (cosine > cos(glare_radians)) {
            brume_array_push(&found->glare, ((texel){rgb, direction, steradians}));
            continue;
        }
        found->rival_luminance = fmax(found->rival_luminance, luminance(color));
        if (cosine > cos(ring_radians)) {
            found->ring_sum =
                brume_dvec3_add(found->ring_sum, brume_dvec3_scale(color, steradians));
            found->ring_steradians += steradians;
        }
    }
}

/* The source that the glare's light above `ceiling` amounts to. Its size is that of the even disc
 * with the same light and the same sum of squares, on which a faint halo has little effect. */
static brume_sky_sun measure(const survey *found, brume_dvec3 ceiling) {
    brume_dvec3 lux = {0}, heading = {0};
    double squares = 0;
    for (const texel *item = found->glare.items; item < found->glare.items + found->glare.count;
         item++) {
        brume_dvec3 excess;
        for (int channel = 0; channel < 3; channel++)
            excess.raw[channel] = fmax(item->rgb[channel] - ceiling.raw[channel], 0);
        const double light = luminance(excess) * item->steradians;
        lux = brume_dvec3_add(lux, brume_dvec3_scale(excess, item->steradians));
        heading = brume_dvec3_add(heading, brume_dvec3_scale(item->direction, light));
        squares += luminance(excess) * light;
    }
    heading = brume_dvec3_normalize(heading);
    return (brume_sky_sun){
        .direction = {heading.x, heading.y, heading.z},
        .lux = {lux.x, lux.y, lux.z},
        .diameter_radians = squares > 0 ? 2 * luminance(lux) / sqrt(BRUME_PI * squares) : 0,
    };
}

static brume_sky_sun take_glare(const survey *found) {
    const brume_dvec3 ceiling =
        brume_dvec3_scale(found->ring_sum, aureole_gain / found->ring_steradians);
    const brume_sky_sun sun = measure(found, ceiling);
    const double lux = luminance((brume_dvec3){{sun.lux[0], sun.lux[1], sun.lux[2]}});
    if (lux < least_share * found->total_light || sun.diameter_radians > widest_radians)
        return (brume_sky_sun){0};
    for (const texel *item = found->glare.items; item < found->glare.items + found->glare.count;
         item++)
        for (int channel = 0; channel < 3; channel++)
            item->rgb[channel] = fmin(item->rgb[channel], ceiling.raw[channel]);
    return sun;
}

brume_sky_sun brume_sky_take_sun(const brume_sphere_map *map) {
    const size_t peak = find_peak(map);
    const brume_dvec3 center = direction_of(map, peak % map->width, peak / map->width);
    survey found = {0};
    for (size_t y = 0; y < map->height; y++)
        survey_row(map, y, center, &found);
    const bool stands_out = found.ring_steradians > 0 && luminance(color_of(&map->rgb[3 * peak])) >
                                                             least_lead * found.rival_luminance;
    const brume_sky_sun sun = stands_out ? take_glare(&found) : (brume_sky_sun){0};
    free(found.glare.items);
    return sun;
}
