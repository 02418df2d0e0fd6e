/* One replica's part of a snapshot. It is told as a difference from the replica's first state,
 * which the guest got reliably, so no record needs another. A state is a row of channels: each
 * joint, and then the values in groups. A record holds a run of them. */
#pragma once

#include "net/live/bits.h"
#include "world/live/replica.h"

enum {
    BRUME_RECORD_MOST_BYTES = 255,
    BRUME_VALUES_PER_CHANNEL = 8,
    BRUME_FINEST_PRECISION = 15
};

typedef struct brume_record {
    uint32_t precision;    /* each step up halves the rounding */
    double period_seconds; /* until the next is planned; it is rounded on the way */
    uint32_t first_channel, channel_count;
    bool is_resting;
} brume_record;

typedef struct brume_value_range {
    uint32_t first, count;
} brume_value_range;

uint32_t brume_channel_count(const brume_replica_head *head);
/* Of a channel that comes after the joints. */
brume_value_range brume_channel_values(const brume_replica_head *head, uint32_t channel);
/* The least at which no point of the replica, which is `size_m` across now, is rounded to more than
 * about `step_m`. */
uint32_t brume_precision_for(const brume_replica *replica, double size_m, double step_m);

/* Writes as many of the record's channels as fit, and gives their count. */
uint32_t brume_record_encode(const brume_replica *replica, brume_replica_state state,
                             brume_record record, brume_bits *bits);
/* Sets the record's channels of `state`. False, with some of them set, if the bits are not sound.
 */
bool brume_record_decode(const brume_replica *replica, brume_bits *bits, brume_record *record,
                         brume_replica_state state);
