/* A replica's state at any moment, from the records of it that have come. */
#pragma once

#include "net/live/inertia.h"
#include "net/live/record.h"

typedef struct brume_joint_inertia {
    brume_inertia translation, rotation, scale;
} brume_joint_inertia;

typedef struct brume_motion {
    const brume_replica *replica;
    brume_replica_state target, shown, arrival;
    uint64_t *sequences; /* for each channel, of the packet that last set it */
    brume_joint_inertia *joints;
    brume_inertia *values;
    double root_start_seconds, root_end_seconds; /* of the root's last blend */
    bool is_travelling;                          /* by its root's last record */
    bool is_moving;                              /* `shown` may not be the target */
    uint64_t root_count, pose_count;
} brume_motion;

brume_motion brume_motion_create(const brume_replica *replica);
void brume_motion_free(brume_motion *motion);

/* Channels that a later packet has set are left alone. Unless it `blends`, they go there at once.
 */
void brume_motion_receive(brume_motion *motion, brume_bits bits, uint64_t sequence, double seconds,
                          bool blends);
/* Sets `shown`. False if it was at rest. */
bool brume_motion_advance(brume_motion *motion, double seconds);
