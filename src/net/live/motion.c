#include "net/live/motion.h"

#include <math.h>

/* A blend that outlasts the wait for the next record is cut off before it has slowed, so steady
 * motion stays steady, even when a record is lost. It trails by about half of this. */
static const double BLEND_PERIODS = 3;
static const double LONGEST_GAP_SECONDS = 3;

brume_motion brume_motion_create(const brume_replica *replica) {
    const brume_replica_head *head = &replica->head;
    return (brume_motion){
        .replica = replica,
        .target = brume_state_copy(head, replica->first),
        .shown = brume_state_copy(head, replica->first),
        .arrival = brume_state_copy(head, replica->first),
        .sequences = brume_allocate(brume_channel_count(head), sizeof(uint64_t)),
    };
}

void brume_motion_free(brume_motion *motion) {
    brume_state_free(motion->target);
    brume_state_free(motion->shown);
    brume_state_free(motion->arrival);
    free(motion->sequences);
    free(motion->joints);
    free(motion->values);
}

typedef struct blend {
    double start_seconds, duration_seconds;
} blend;

static void restart(brume_inertia *inertia, brume_dvec3 offset, blend time) {
    *inertia = brume_inertia_start(offset, brume_inertia_velocity(inertia, time.start_seconds),
                                   time.start_seconds, time.duration_seconds);
}

static brume_trs joint_at(const brume_motion *motion, uint32_t joint, double seconds) {
    const brume_joint_inertia *inertia = &motion->joints[joint];
    brume_trs shown = motion->target.joints[joint];
    if (!brume_inertia_has_ended(&inertia->translation, seconds))
        shown.translation = brume_dvec3_add(shown.translation,
                                            brume_inertia_offset(&inertia->translation, seconds));
    if (!brume_inertia_has_ended(&inertia->rotation, seconds))
        shown.rotation =
            brume_turn_apply(shown.rotation, brume_inertia_offset(&inertia->rotation, seconds));
    if (!brume_inertia_has_ended(&inertia->scale, seconds))
        shown.scale = brume_dvec3_add(shown.scale, brume_inertia_offset(&inertia->scale, seconds));
    return shown;
}

static double value_at(const brume_motion *motion, uint32_t index, double seconds) {
    return motion->target.values[index] + brume_inertia_offset(&motion->values[index], seconds).x;
}

static void retarget_joint(brume_motion *motion, uint32_t joint, blend time) {
    const brume_trs shown = joint_at(motion, joint, time.start_seconds);
    const brume_trs target = motion->target.joints[joint] = motion->arrival.joints[joint];
    brume_joint_inertia *inertia = &motion->joints[joint];
    restart(&inertia->translation, brume_dvec3_subtract(shown.translation, target.translation),
            time);
    restart(&inertia->rotation, brume_turn_between(target.rotation, shown.rotation), time);
    restart(&inertia->scale, brume_dvec3_subtract(shown.scale, target.scale), time);
}

static void retarget_values(brume_motion *motion, uint32_t channel, blend time) {
    const brume_replica_head *head = &motion->replica->head;
    const brume_value_range range = brume_channel_values(head, channel);
    for (uint32_t index = range.first; index < range.first + range.count; index++) {
        const double target = motion->arrival.values[index];
        if (index < head->smooth_count)
            restart(&motion->values[index],
                    (brume_dvec3){.x = value_at(motion, index, time.start_seconds) - target}, time);
        else
            motion->shown.values[index] = target;
        motion->target.values[index] = target;
    }
}

/* A root that has fallen behind, through loss or while it was far away, takes as long to catch up.
 * At the pace of its next record it would leap. */
static blend pace_root(brume_motion *motion, blend time, bool is_resting) {
    if (time.duration_seconds > 0 && motion->is_travelling) {
        const double gap_seconds =
            fmin(time.start_seconds - motion->root_start_seconds, LONGEST_GAP_SECONDS);
        time.duration_seconds = fmax(fmax(time.duration_seconds, 1.5 * gap_seconds),
                                     motion->root_end_seconds - time.start_seconds);
    }
    motion->root_start_seconds = time.start_seconds;
    motion->root_end_seconds = time.start_seconds + time.duration_seconds;
    motion->is_travelling = !is_resting;
    return time;
}

void brume_motion_receive(brume_motion *motion, brume_bits bits, uint64_t sequence, double seconds,
                          bool blends) {
    const brume_replica_head *head = &motion->replica->head;
    brume_record record;
    if (!brume_record_decode(motion->replica, &bits, &record, motion->arrival))
        return;
    /* Most of a world never moves, and needs none of these. */
    if (!motion->joints) {
        motion->joints = brume_allocate(head->joint_count, sizeof *motion->joints);
        motion->values = brume_allocate(head->smooth_count, sizeof *motion->values);
    }
    const blend time = {seconds, blends ? BLEND_PERIODS * record.period_seconds : 0};
    for (uint32_t index = 0; index < record.channel_count; index++) {
        const uint32_t channel = record.first_channel + index;
        if (sequence <= motion->sequences[channel])
            continue;
        motion->sequences[channel] = sequence;
        motion->is_moving = true;
        motion->root_count += channel == 0;
        motion->pose_count += channel + 1 == brume_channel_count(head);
        if (channel < head->joint_count)
            retarget_joint(motion, channel,
                           channel ? time : pace_root(motion, time, record.is_resting));
        else
            retarget_values(motion, channel, time);
    }
}

bool brume_motion_advance(brume_motion *motion, double seconds) {
    if (!motion->is_moving)
        return false;
    const brume_replica_head *head = &motion->replica->head;
    bool has_ended = true;
    for (uint32_t joint = 0; joint < head->joint_count; joint++) {
        const brume_joint_inertia *inertia = &motion->joints[joint];
        motion->shown.joints[joint] = joint_at(motion, joint, seconds);
        has_ended = has_ended && brume_inertia_has_ended(&inertia->translation, seconds) &&
                    brume_inertia_has_ended(&inertia->rotation, seconds) &&
                    brume_inertia_has_ended(&inertia->scale, seconds);
    }
    for (uint32_t index = 0; index < head->smooth_count; index++) {
        motion->shown.values[index] = value_at(motion, index, seconds);
        has_ended = has_ended && brume_inertia_has_ended(&motion->values[index], seconds);
    }
    motion->is_moving = !has_ended;
    return true;
}
