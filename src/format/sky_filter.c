#include "format/sky_filter.h"

#include "base/affine.h"
#include "base/jobs.h"
#include "base/memory.h"
#include "format/float4.h"

#include <assert.h>
#include <math.h>

static brume_sphere_map allocate_map(uint32_t width, uint32_t height) {
    return (brume_sphere_map){width, height,
                              brume_allocate((size_t)width * height, 3 * sizeof(float))};
}

static brume_float4 load_texel(const brume_sphere_map *map, size_t x, size_t y) {
    const float *rgb = &map->rgb[3 * (y * map->width + x)];
    return (brume_float4){rgb[0], rgb[1], rgb[2], 1};
}

/* The last lane of `sum` is the total weight. */
static void store_mean(const brume_sphere_map *map, size_t x, size_t y, brume_float4 sum) {
    for (int channel = 0; channel < 3; channel++)
        map->rgb[3 * (y * map->width + x) + channel] = sum[channel] / sum[3];
}

static double polar_angle(const brume_sphere_map *map, double y) {
    return BRUME_PI * (y + 0.5) / map->height;
}

/* A stretch of the source's texels. */
typedef struct span {
    double start, end;
} span;

/* A box that is never narrower than a source texel, where it amounts to linear interpolation. */
static span footprint(size_t index, uint32_t source_size, uint32_t size) {
    const double step = (double)source_size / size;
    const double center = (index + 0.5) * step;
    const double radius = fmax(step, 1) / 2;
    return (span){center - radius, center + radius};
}

static float overlap(span covered, int texel) {
    return BRUME_MIN(covered.end, texel + 1) - BRUME_MAX(covered.start, texel);
}

typedef struct resize_job {
    const brume_sphere_map *source;
    brume_sphere_map result;
} resize_job;

static void resize_row(void *user, size_t y) {
    const resize_job *job = user;
    const brume_sphere_map *source = job->source;
    assert(source->width > 0);
    brume_float4 *columns = brume_allocate(source->width, sizeof *columns);
    const span rows = footprint(y, source->height, job->result.height);
    for (int row = fmax(rows.start, 0); row < fmin(rows.end, source->height); row++) {
        const float weight = overlap(rows, row) * sin(polar_angle(source, row));
        for (uint32_t x = 0; x < source->width; x++)
            columns[x] += weight * load_texel(source, x, row);
    }
    for (uint32_t x = 0; x < job->result.width; x++) {
        const span covered = footprint(x, source->width, job->result.width);
        brume_float4 sum = {0};
        for (int column = floor(covered.start); column < covered.end; column++)
            sum += overlap(covered, column) * columns[(column + source->width) % source->width];
        store_mean(&job->result, x, y, sum);
    }
    free(columns);
}

brume_sphere_map brume_sphere_map_resize(const brume_sphere_map *source, uint32_t width,
                                         uint32_t height) {
    resize_job job = {source, allocate_map(width, height)};
    brume_parallel_for(height, resize_row, &job);
    return job.result;
}

typedef struct convolve_job {
    brume_float4 *rows;   /* each three times over, so that no index wraps */
    double *step_cosines; /* of the longitude between columns that are so many steps apart */
    double alpha_squared;
    brume_sphere_map result;
} convolve_job;

/* D(h) N.L, less its constant factors. */
static double lobe(double cosine, double alpha_squared) {
    const double half_cosine_squared = (1 + cosine) / 2;
    const double denominator = half_cosine_squared * (alpha_squared - 1) + 1;
    return cosine / (denominator * denominator);
}

/* A weight depends on the two rows and the step between columns, so it serves a whole row. */
static void convolve_row(void *user, size_t y) {
    const convolve_job *job = user;
    const brume_sphere_map *map = &job->result;
    const size_t width = map->width;
    brume_float4 *sums = brume_allocate(width, sizeof *sums);
    for (uint32_t row = 0; row < map->height; row++) {
        const double sine = sin(polar_angle(map, row));
        const double along_axis = cos(polar_angle(map, y)) * cos(polar_angle(map, row));
        const double across_axis = sin(polar_angle(map, y)) * sine;
        const brume_float4 *texels = &job->rows[(3 * row + 1) * width];
        for (size_t step = 0; step <= width / 2; step++) {
            const double cosine = along_axis + across_axis * job->step_cosines[step];
            if (cosine <= 0)
                break;
            const bool sides_meet = step == 0 || 2 * step == width;
            const float weight = lobe(cosine, job->alpha_squared) * sine * (sides_meet ? 0.5 : 1);
            const brume_float4 *west = texels - step;
            const brume_float4 *east = texels + step;
            for (size_t x = 0; x < width; x++)
                sums[x] += weight * (west[x] + east[x]);
        }
    }
    for (size_t x = 0; x < width; x++)
        store_mean(map, x, y, sums[x]);
    free(sums);
}

brume_sphere_map brume_sphere_map_convolve(const brume_sphere_map *source, double roughness) {
    const size_t width = source->width;
    convolve_job job = {
        .rows = brume_allocate(3 * width * source->height, sizeof *job.rows),
        .step_cosines = brume_allocate(width, sizeof *job.step_cosines),
        .alpha_squared = pow(roughness, 4),
        .result = allocate_map(source->width, source->height),
    };
    for (size_t y = 0; y < source->height; y++)
        for (size_t x = 0; x < 3 * width; x++)
            job.rows[3 * width * y + x] = load_texel(source, x % width, y);
    for (size_t step = 0; step < width; step++)
        job.step_cosines[step] = cos(2 * BRUME_PI * step / width);
    brume_parallel_for(source->height, convolve_row, &job);
    free(job.rows);
    free(job.step_cosines);
    return job.result;
}
