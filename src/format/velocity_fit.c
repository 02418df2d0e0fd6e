/* Each frame predicts the next at some points, once for each candidate unit. The candidate whose
 * predictions miss least wins. */
#include "format/velocity_fit.h"

enum {
    POINT_COUNT = 256,
    TRIES_A_POINT = 16,
    CANDIDATES_AN_OCTAVE = 6,
    FIRST_OCTAVE = -16,
    CANDIDATE_COUNT = 24 * CANDIDATES_AN_OCTAVE,
};

/* Of the miss of smoke that stands still, which the smallest candidate is as good as. */
static const double CONVINCING_SHARE = 0.8;

struct brume_velocity_fit {
    size_t point_count;
    brume_dvec3 points[POINT_COUNT]; /* in the file's space */
    float predictions[POINT_COUNT][CANDIDATE_COUNT];
    double misses[CANDIDATE_COUNT];
};

/* Written without pow, whose last bit differs between machines. */
static double candidate_length(int candidate) {
    return ldexp(1 + (double)(candidate % CANDIDATES_AN_OCTAVE) / CANDIDATES_AN_OCTAVE,
                 FIRST_OCTAVE + candidate / CANDIDATES_AN_OCTAVE);
}

/* A channel that is missing from its frame has no inverse, and is 0 wherever it is sampled. */
static brume_affine voxel_from_volume(const brume_voxel_channel *channel) {
    brume_affine inverse;
    return brume_affine_invert(&channel->volume_from_voxel, &inverse) ? inverse
                                                                      : brume_affine_identity();
}

/* Roberts's additive sequence, which fills a box evenly. */
static brume_dvec3 spread_point(brume_voxel_box box, size_t index) {
    static const double steps[] = {0.8191725134, 0.6710436067, 0.5497004779};
    brume_dvec3 point;
    for (int axis = 0; axis < 3; axis++)
        point.raw[axis] = box.first.raw[axis] + fmod(0.5 + steps[axis] * (double)index, 1) *
                                                    (box.last.raw[axis] - box.first.raw[axis]);
    return point;
}

static void predict_at(brume_velocity_fit *fit, const brume_voxel_channel *smoke,
                       const brume_voxel_channel *velocity, brume_dvec3 voxel) {
    const brume_affine smoke_from_volume = voxel_from_volume(smoke),
                       velocity_from_volume = voxel_from_volume(velocity);
    const brume_dvec3 point = brume_affine_point(&smoke->volume_from_voxel, voxel);
    brume_dvec3 flow;
    for (int axis = 0; axis < 3; axis++)
        flow.raw[axis] = brume_voxel_grid_sample(&velocity->components[axis],
                                                 brume_affine_point(&velocity_from_volume, point));
    flow = brume_affine_vector(&smoke_from_volume, flow);
    for (int candidate = 0; candidate < CANDIDATE_COUNT; candidate++)
        fit->predictions[fit->point_count][candidate] = brume_voxel_grid_sample(
            smoke->components,
            brume_dvec3_subtract(voxel, brume_dvec3_scale(flow, candidate_length(candidate))));
    fit->points[fit->point_count++] = point;
}

static void score(brume_velocity_fit *fit, const brume_voxel_channel *smoke) {
    const brume_affine smoke_from_volume = voxel_from_volume(smoke);
    for (size_t point = 0; point < fit->point_count; point++) {
        const double value = brume_voxel_grid_sample(
            smoke->components, brume_affine_point(&smoke_from_volume, fit->points[point]));
        /* Where the smoke is gone, reaching out of it by any length would be a perfect guess. */
        for (int candidate = 0; value > 0 && candidate < CANDIDATE_COUNT; candidate++)
            fit->misses[candidate] += fabs(value - fit->predictions[point][candidate]);
    }
    fit->point_count = 0;
}

brume_velocity_fit *brume_velocity_fit_create(void) {
    return brume_allocate(1, sizeof(brume_velocity_fit));
}

void brume_velocity_fit_add(brume_velocity_fit *fit, const brume_voxel_channel *smoke,
                            const brume_voxel_channel *velocity, bool has_next) {
    score(fit, smoke);
    if (!has_next || !velocity->components->table)
        return;
    const brume_voxel_box box = brume_voxel_channel_extent(smoke).box;
    for (size_t index = 0; index < POINT_COUNT * TRIES_A_POINT && fit->point_count < POINT_COUNT;
         index++)
        if (brume_voxel_grid_sample(smoke->components, spread_point(box, index)) > 0)
            predict_at(fit, smoke, velocity, spread_point(box, index));
}

float brume_velocity_fit_result(const brume_velocity_fit *fit) {
    int best = 0;
    for (int candidate = 1; candidate < CANDIDATE_COUNT; candidate++)
        if (fit->misses[candidate] < fit->misses[best])
            best = candidate;
    return fit->misses[best] < CONVINCING_SHARE * fit->misses[0] ? (float)candidate_length(best)
                                                                 : 0;
}
