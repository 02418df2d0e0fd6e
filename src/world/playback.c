#include "world/playback.h"

#include "world/transform.h"

#include <math.h>

/* Keeps k / fps, rounded either way, on frame k. */
static const double FRAME_MARGIN = 1e-4;
/* Blender's velocities are voxels a unit of its solver's time, of which a second has this many. */
static const double BLENDER_TIME_PER_SECOND = 2.5;

double brume_playback_fps(const brume_volume_desc *desc,
                          const brume_bvol_description *description) {
    return desc->fps > 0 ? desc->fps : description->frames_per_second;
}

double brume_playback_end_seconds(const brume_volume_desc *desc,
                                  const brume_bvol_description *description) {
    const double rate = brume_playback_fps(desc, description) * fabs(desc->speed);
    if (description->frame_count == 1 || rate == 0)
        return 0;
    return desc->start_seconds +
           (desc->speed > 0 || desc->loop ? description->frame_count / rate : 0);
}

bool brume_playback_blends(const brume_volume_desc *desc,
                           const brume_bvol_description *description) {
    return description->frame_count > 1 &&
           (desc->blend == BRUME_FRAME_BLEND_DEFAULT ? fabs(desc->speed) < 1
                                                     : desc->blend == BRUME_FRAME_BLEND_ON);
}

static uint32_t wrap(const brume_volume_desc *desc, double frame, double count) {
    return (uint32_t)(desc->loop ? fmod(fmod(frame, count) + count, count)
                                 : fmin(fmax(frame, 0), count - 1));
}

brume_playhead brume_playback_at(const brume_volume_desc *desc,
                                 const brume_bvol_description *description, double seconds) {
    const double own_seconds = (seconds - desc->start_seconds) * desc->speed;
    const double exact =
        fmin(fmax(own_seconds * brume_playback_fps(desc, description), -0x1p52), 0x1p52);
    const double frame = floor(exact + FRAME_MARGIN);
    brume_playhead head = {.first = wrap(desc, frame, description->frame_count),
                           .second = wrap(desc, frame + 1, description->frame_count)};
    if (brume_playback_blends(desc, description) && head.first != head.second &&
        exact - frame > FRAME_MARGIN)
        head.second_share = exact - frame;
    return head;
}

double brume_playback_distance(const brume_volume_desc *desc,
                               const brume_bvol_description *description, double from, double to) {
    return fabs(desc->loop ? remainder(to - from, description->frame_count) : to - from);
}

double brume_playback_velocity_scale(const brume_volume_desc *desc,
                                     const brume_bvol_description *description) {
    const brume_bvol_channel *velocity = &description->channels[BRUME_CHANNEL_VELOCITY];
    if (velocity->statistics.typical_value == 0)
        return 0;
    if (desc->literal & BRUME_FIELD_VELOCITY_SCALE)
        return desc->velocity_scale;
    const double seen = description->velocity_length * brume_playback_fps(desc, description);
    /* The measurement is rough, so one that is close to 1 means 1. */
    if (seen > 0)
        return fabs(log2(seen)) < 0.4 ? 1 : seen;
    return description->solver == BRUME_SOLVER_BLENDER
               ? BLENDER_TIME_PER_SECOND * brume_affine_mean_scale(&velocity->volume_from_voxel)
               : 1;
}
