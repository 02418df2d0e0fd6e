/* The light that gets along a line, from the same media and fogs that a renderer is given. */
#include "format/brick.h"
#include "world/fluid/summaries.h"
#include "world/state.h"

#include <math.h>

enum {
    STEPS_A_VOXEL = 2,
    BLUR_TAPS = 5
};

/* The points from + t * along, for t from `first` to `last`. */
typedef struct segment {
    brume_dvec3 from, along;
    double first, last;
} segment;

static brume_dvec3 point_on(const segment *line, double t) {
    return brume_dvec3_add(line->from, brume_dvec3_scale(line->along, t));
}

/* The integral of the fog's share from its base up to that height, which may be negative. */
static double fog_column_m(const brume_snapshot_fog *fog, double height_m) {
    return height_m > 0 ? -expm1(-fog->falloff_per_m * height_m) / fog->falloff_per_m : height_m;
}

static double fog_depth(const brume_snapshot_fog *fog, segment line) {
    if (fog->bounded &&
        !brume_box_clip(fog->bounds, line.from, line.along, &line.first, &line.last))
        return 0;
    const double from_m = point_on(&line, line.first).y - fog->base_m,
                 to_m = point_on(&line, line.last).y - fog->base_m;
    const double mean_share =
        fog->falloff_per_m * fabs(to_m - from_m) > 1e-4
            ? (fog_column_m(fog, to_m) - fog_column_m(fog, from_m)) / (to_m - from_m)
            : exp(-fog->falloff_per_m * fmax((from_m + to_m) / 2, 0));
    return fog->extinction_per_m * mean_share * (line.last - line.first) *
           brume_dvec3_length(line.along);
}

typedef struct sampler {
    const brume_snapshot_volume *medium;
    const brume_brick_grid *values, *velocities; /* the second is null if nothing flows */
    brume_affine value_from_volume, velocity_from_volume;
} sampler;

static double value_at(const sampler *source, brume_dvec3 point) {
    const brume_dvec3 voxel = brume_affine_point(&source->value_from_volume, point);
    return source->medium->is_fluid
               ? brume_summaries_sample(source->medium->summaries, source->values, voxel)
               : brume_brick_grid_sample(source->values, voxel, 0);
}

static double flowing_value_at(const sampler *source, brume_dvec3 point) {
    const brume_dvec3 voxel = brume_affine_point(&source->velocity_from_volume, point);
    brume_dvec3 velocity;
    for (uint32_t axis = 0; axis < 3; axis++)
        velocity.raw[axis] = brume_brick_grid_sample(source->velocities, voxel, axis);
    const int tap_count = source->medium->blur_seconds > 0 ? BLUR_TAPS : 1;
    double sum = 0;
    for (int tap = 0; tap < tap_count; tap++) {
        const double seconds = source->medium->advection_seconds +
                               source->medium->blur_seconds * ((tap + 0.5) / tap_count - 0.5);
        sum += value_at(source, brume_dvec3_subtract(point, brume_dvec3_scale(velocity, seconds)));
    }
    return sum / tap_count;
}

/* In the volume's space. Flow may carry values out of their own grid, but not out of its. */
static brume_box reach_of(const sampler *source) {
    if (!source->velocities)
        return source->medium->frame->bounds;
    brume_box voxels = {0};
    for (int axis = 0; axis < 3; axis++)
        voxels.max.raw[axis] = BRUME_BRICK_SPAN * source->velocities->cell_counts.raw[axis];
    return brume_box_union(source->medium->frame->bounds,
                           brume_affine_box(&source->velocities->volume_from_voxel, voxels));
}

static bool prepare(const brume_snapshot_volume *medium, sampler *source) {
    *source = (sampler){.medium = medium, .values = &medium->frame->channels[medium->channel]};
    if (medium->advection_seconds != 0 || medium->blur_seconds != 0)
        source->velocities = &medium->frame->channels[BRUME_CHANNEL_VELOCITY];
    return brume_affine_invert(&source->values->volume_from_voxel, &source->value_from_volume) &&
           (!source->velocities || brume_affine_invert(&source->velocities->volume_from_voxel,
                                                       &source->velocity_from_volume));
}

static double medium_depth(const brume_snapshot_volume *medium, segment in_world) {
    brume_affine volume_from_world;
    sampler source;
    if (medium->extinction_per_m == 0 ||
        !brume_affine_invert(&medium->world_from_volume, &volume_from_world) ||
        !prepare(medium, &source))
        return 0;
    segment line = {brume_affine_point(&volume_from_world, in_world.from),
                    brume_affine_vector(&volume_from_world, in_world.along), 0, 1};
    if (!brume_box_clip(reach_of(&source), line.from, line.along, &line.first, &line.last))
        return 0;
    const double span = line.last - line.first;
    const double voxels =
        span * brume_dvec3_length(brume_affine_vector(&source.value_from_volume, line.along));
    const uint32_t step_count = (uint32_t)fmin(STEPS_A_VOXEL * voxels, 1 << 20) + 1;
    double sum = 0;
    for (uint32_t step = 0; step < step_count; step++) {
        const brume_dvec3 point = point_on(&line, line.first + span * (step + 0.5) / step_count);
        sum += source.velocities ? flowing_value_at(&source, point) : value_at(&source, point);
    }
    return medium->extinction_per_m * sum / step_count * span * brume_dvec3_length(in_world.along);
}

bool brume_world_transmittance(brume_world *world, const brume_transmittance_desc *desc,
                               double *transmittance, brume_error *error) {
    const brume_field_range ranges[] = {BRUME_SIGNED(desc, from), BRUME_SIGNED(desc, to)};
    if (!brume_fields_check(ranges, BRUME_COUNT(ranges), error))
        return false;
    const brume_snapshot *snapshot = brume_stage_update(world, error);
    if (!snapshot)
        return false;
    const brume_dvec3 from = brume_dvec3_from(desc->from);
    const segment line = {from, brume_dvec3_subtract(brume_dvec3_from(desc->to), from), 0, 1};
    double depth = 0;
    for (uint32_t index = 0; index < snapshot->volume_count && !desc->ignores_volumes; index++)
        depth += medium_depth(&snapshot->volumes[index], line);
    for (uint32_t index = 0; index < snapshot->fog_count && !desc->ignores_fog; index++)
        depth += fog_depth(&snapshot->fogs[index], line);
    *transmittance = exp(-fmax(depth, 0));
    return true;
}
