#include "transcode/ktx/roughness.h"

#include "base/affine.h"
#include "base/jobs.h"

#include <math.h>

typedef struct roughen_job {
    const brume_mip *mip;
    const brume_image *normals;
    float factor, normal_scale;
} roughen_job;

/* A map with no third channel has z below the surface. */
static brume_dvec3 normal_at(const roughen_job *job, size_t x, size_t y) {
    const uint8_t *rgb = &job->normals->rgba[4 * (y * job->normals->width + x)];
    const double across = rgb[0] / 127.5 - 1, down = rgb[1] / 127.5 - 1, out = rgb[2] / 127.5 - 1;
    return brume_dvec3_normalize(
        (brume_dvec3){{across * job->normal_scale, down * job->normal_scale,
                       out > 0.01 ? out : sqrt(fmax(1 - across * across - down * down, 1e-6))}});
}

static double mean_normal_length(const roughen_job *job, size_t x, size_t y) {
    const size_t width = job->normals->width, height = job->normals->height;
    const size_t left = x * width / job->mip->width, top = y * height / job->mip->height;
    const size_t right = BRUME_MAX((x + 1) * width / job->mip->width, left + 1);
    const size_t bottom = BRUME_MAX((y + 1) * height / job->mip->height, top + 1);
    brume_dvec3 sum = {0};
    for (size_t row = top; row < bottom; row++)
        for (size_t column = left; column < right; column++)
            sum = brume_dvec3_add(sum, normal_at(job, column, row));
    return fmin(brume_dvec3_length(sum) / (double)((right - left) * (bottom - top)), 1);
}

/* The normals are taken as a von Mises-Fisher lobe, whose sharpness follows from the length of
 * their mean. Its variance adds to the square of GGX's alpha (Han et al., "Frequency Domain Normal
 * Map Filtering", 2007). */
static void roughen_row(void *user, size_t y) {
    const roughen_job *job = user;
    for (size_t x = 0; x < job->mip->width; x++) {
        uint8_t *green = &job->mip->rgba[4 * (y * job->mip->width + x) + 1];
        const double length = mean_normal_length(job, x, y);
        const double variance = 2 * (1 - length * length) / (length * (3 - length * length));
        const double roughness = *green / 255.0 * job->factor, alpha = roughness * roughness;
        *green = (uint8_t)lround(255 * sqrt(sqrt(fmin(alpha * alpha + variance, 1))));
    }
}

void brume_roughen(brume_chain *chain, float factor, const brume_image *normals,
                   float normal_scale) {
    for (uint32_t level = 0; level < chain->level_count; level++) {
        roughen_job job = {&chain->mips[level], normals, factor, normal_scale};
        brume_parallel_for(job.mip->height, roughen_row, &job);
    }
}
