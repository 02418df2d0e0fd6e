#include "format/sky.h"

#include "base/half.h"
#include "format/sky_filter.h"
#include "format/sky_sun.h"

#include <math.h>

enum {
    SPECULAR_WIDTH = 512,
    DIFFUSE_WIDTH = 128,
    /* Wide lobes are convolved above their own size, so that a sun stays where it is. */
    NARROWEST_CONVOLUTION = 64,
    /* The brightest texel lies below 2 to this power, and leaves the most room for the darkest. */
    PEAK_EXPONENT = 15,
    LEAST_UNIT_EXPONENT = -100
};

/* The form is this header, then the maps and the sun as counted arrays, in the order of
 * brume_sky_data. */
typedef struct sky_header {
    float nits_per_unit, mean_nits;
    uint32_t width, height;
} sky_header;

typedef uint16_t half_texel[4];

static float find_finite_peak(const brume_sphere_map *map) {
    float peak = 0;
    for (size_t index = 0; index < (size_t)3 * map->width * map->height; index++)
        if (isfinite(map->rgb[index]) && map->rgb[index] > peak)
            peak = map->rgb[index];
    return peak;
}

/* Turns nits into units, and returns the nits in one: a power of two, so that nothing is rounded.
 * Infinity is a sun that overflowed, and becomes the peak. A NaN repeats its neighbour. */
static float normalize(const brume_sphere_map *map, size_t *cleaned_count) {
    const float peak = find_finite_peak(map);
    int exponent = 0;
    frexpf(peak, &exponent);
    const float nits_per_unit = ldexpf(1, BRUME_MAX(exponent - PEAK_EXPONENT, LEAST_UNIT_EXPONENT));
    *cleaned_count = 0;
    for (size_t index = 0; index < (size_t)3 * map->width * map->height; index++) {
        float *value = &map->rgb[index];
        *cleaned_count += !isfinite(*value);
        if (isnan(*value))
            *value = index >= 3 ? value[-3] : 0;
        else
            *value = *value > 0 ? BRUME_MIN(*value, peak) / nits_per_unit : 0;
    }
    return nits_per_unit;
}

static float mean_luminance(const brume_sphere_map *map) {
    const brume_sphere_map mean = brume_sphere_map_resize(map, 1, 1);
    const float luminance = 0.2126f * mean.rgb[0] + 0.7152f * mean.rgb[1] + 0.0722f * mean.rgb[2];
    free(mean.rgb);
    return luminance;
}

static void write_map(const brume_sphere_map *map, brume_writer *writer) {
    const size_t count = (size_t)map->width * map->height;
    half_texel *texels = brume_allocate(count, sizeof *texels);
    const uint16_t one = brume_half_from_float(1);
    for (size_t texel = 0; texel < count; texel++) {
        for (int channel = 0; channel < 3; channel++)
            texels[texel][channel] = brume_half_from_float(map->rgb[3 * texel + channel]);
        texels[texel][3] = one;
    }
    brume_write_array(writer, texels, count, sizeof *texels);
    free(texels);
}

static void write_resized(const brume_sphere_map *map, uint32_t width, brume_writer *writer) {
    const brume_sphere_map resized = brume_sphere_map_resize(map, width, width / 2);
    write_map(&resized, writer);
    free(resized.rgb);
}

static brume_sphere_map convolve_at(const brume_sphere_map *map, uint32_t width, double roughness) {
    const brume_sphere_map resized = brume_sphere_map_resize(map, width, width / 2);
    const brume_sphere_map convolved = brume_sphere_map_convolve(&resized, roughness);
    free(resized.rgb);
    return convolved;
}

/* Takes the sun out of `radiance`. */
static void write_sky(const brume_sphere_map *radiance, float nits_per_unit, brume_writer *writer) {
    const sky_header header = {nits_per_unit, nits_per_unit * mean_luminance(radiance),
                               radiance->width, radiance->height};
    brume_write_array(writer, &header, 1, sizeof header);
    write_map(radiance, writer);
    brume_sky_sun sun = brume_sky_take_sun(radiance);
    for (int channel = 0; channel < 3; channel++)
        sun.lux[channel] *= nits_per_unit;
    brume_write_array(writer, &sun, 1, sizeof sun);

    const brume_sphere_map mirror =
        brume_sphere_map_resize(radiance, SPECULAR_WIDTH, SPECULAR_WIDTH / 2);
    const brume_sphere_map diffuse = convolve_at(&mirror, DIFFUSE_WIDTH, 1);
    write_map(&diffuse, writer);
    write_map(&mirror, writer);
    for (int level = 1; level < BRUME_SKY_SPECULAR_LEVELS; level++) {
        const uint32_t width = SPECULAR_WIDTH >> level;
        const brume_sphere_map convolved =
            convolve_at(&mirror, BRUME_MAX(width, NARROWEST_CONVOLUTION),
                        level / (BRUME_SKY_SPECULAR_LEVELS - 1.0));
        write_resized(&convolved, width, writer);
        free(convolved.rgb);
    }
    free(diffuse.rgb);
    free(mirror.rgb);
}

bool brume_sky_encode(const float *rgb, uint32_t width, uint32_t height, brume_writer *writer,
                      size_t *cleaned_count, brume_error *error) {
    if (!rgb || width == 0 || height == 0)
        return brume_fail(error, BRUME_ERROR_ARGUMENT, "the sky has no pixels");
    if (width > BRUME_SKY_MAX_SOURCE_WIDTH || height > BRUME_SKY_MAX_SOURCE_WIDTH / 2)
        return brume_fail(error, BRUME_ERROR_LIMIT, "the sky is %ux%u; the limit is %dx%d", width,
                          height, BRUME_SKY_MAX_SOURCE_WIDTH, BRUME_SKY_MAX_SOURCE_WIDTH / 2);
    brume_sphere_map radiance = {width, height,
                                 brume_duplicate(rgb, (size_t)width * height, 3 * sizeof *rgb)};
    const float nits_per_unit = normalize(&radiance, cleaned_count);
    if (width > BRUME_SKY_MAX_WIDTH || height > BRUME_SKY_MAX_WIDTH / 2) {
        const brume_sphere_map whole = radiance;
        radiance = brume_sphere_map_resize(&whole, BRUME_MIN(width, BRUME_SKY_MAX_WIDTH),
                                           BRUME_MIN(height, BRUME_SKY_MAX_WIDTH / 2));
        free(whole.rgb);
    }
    write_sky(&radiance, nits_per_unit, writer);
    free(radiance.rgb);
    return true;
}

static brume_sky_map read_map(brume_reader *reader, uint32_t width, uint32_t height) {
    return (brume_sky_map){width, height,
                           brume_read_exactly(reader, sizeof(half_texel), (size_t)width * height)};
}

static bool is_valid(const sky_header *header) {
    return isfinite(header->nits_per_unit) && header->nits_per_unit > 0 &&
           isfinite(header->mean_nits) && header->mean_nits >= 0 && header->width > 0 &&
           header->height > 0 && header->width <= BRUME_SKY_MAX_WIDTH &&
           header->height <= BRUME_SKY_MAX_WIDTH / 2;
}

static bool is_valid_sun(const brume_sky_sun *sun) {
    for (int index = 0; index < 3; index++)
        if (!isfinite(sun->direction[index]) || !isfinite(sun->lux[index]) || sun->lux[index] < 0)
            return false;
    return sun->diameter_radians >= 0 && sun->diameter_radians < 1;
}

bool brume_sky_decode(brume_reader *reader, brume_sky_data *sky, brume_error *error) {
    const sky_header *header = brume_read_exactly(reader, sizeof *header, 1);
    if (reader->failed || !is_valid(header))
        return brume_fail(error, BRUME_ERROR_CORRUPT, "the sky's header is damaged");
    *sky = (brume_sky_data){.nits_per_unit = header->nits_per_unit, .mean_nits = header->mean_nits};
    sky->radiance = read_map(reader, header->width, header->height);
    const brume_sky_sun *sun = brume_read_exactly(reader, sizeof *sun, 1);
    sky->diffuse = read_map(reader, DIFFUSE_WIDTH, DIFFUSE_WIDTH / 2);
    for (int level = 0; level < BRUME_SKY_SPECULAR_LEVELS; level++)
        sky->specular[level] =
            read_map(reader, SPECULAR_WIDTH >> level, SPECULAR_WIDTH / 2 >> level);
    if (reader->failed || !is_valid_sun(sun))
        return brume_fail(error, BRUME_ERROR_CORRUPT, "the sky's maps are damaged");
    sky->sun = *sun;
    return true;
}
