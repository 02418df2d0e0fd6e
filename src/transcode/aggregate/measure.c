#include "transcode/aggregate/measure.h"

#include "base/median.h"
#include "transcode/shared/sequence.h"

static double weigh_face(const brume_surface *surface, size_t face) {
    return (double)brume_face_area(surface, face) * surface->faces.items[face].exposure;
}

brume_surface_samples brume_surface_take_samples(const brume_surface *surface, uint32_t count) {
    const brume_surface_samples samples = {brume_allocate(count, sizeof *samples.items), count};
    double total = 0, passed = weigh_face(surface, 0);
    for (size_t face = 0; face < surface->faces.count; face++)
        total += weigh_face(surface, face);
    for (uint32_t index = 0, face = 0; index < count; index++) {
        const brume_vec4 random = brume_sequence_point(0, index);
        while (passed < total * (index + (double)random.z) / count &&
               face + 1 < surface->faces.count)
            passed += weigh_face(surface, ++face);
        const brume_vec3 shares = brume_shares_of(random.x, random.y);
        samples.items[index] = brume_triangle_point(brume_face_triangle(surface, face), shares);
    }
    return samples;
}

static brume_deviation measure_one_way(brume_surface_samples samples, const brume_tracer *other) {
    float *distances = brume_allocate(samples.count, sizeof *distances);
    double sum = 0;
    brume_surface_hit hit = {0};
    for (uint32_t index = 0; index < samples.count; index++) {
        hit = brume_tracer_find_nearest(other, samples.items[index], hit.face);
        sum += distances[index] = hit.distance;
    }
    const brume_deviation deviation = {brume_quantile(distances, samples.count, 0.99F),
                                       (float)(sum / samples.count)};
    free(distances);
    return deviation;
}

brume_deviation brume_measure_deviation(const brume_tracer *source,
                                        brume_surface_samples source_samples,
                                        const brume_tracer *level) {
    const brume_surface_samples level_samples =
        brume_surface_take_samples(brume_tracer_surface(level), source_samples.count / 2);
    const brume_deviation lost = measure_one_way(source_samples, level);
    const brume_deviation added = measure_one_way(level_samples, source);
    free(level_samples.items);
    return (brume_deviation){fmaxf(lost.most, added.most), fmaxf(lost.mean, added.mean)};
}
