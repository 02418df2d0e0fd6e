/* A guest's replicas: each with its motion, and its object in the guest's world. */
#pragma once

#include "net/live/motion.h"
#include "net/live/roster.h"
#include "world/live/mirror.h"

typedef struct brume_actor {
    brume_replica replica;
    uint64_t label_hash;
    brume_motion motion;
    brume_reflection *reflection; /* null if it is the guest's own, or damaged */
    bool is_own, is_shown;
} brume_actor;

typedef BRUME_ARRAY(brume_actor *) brume_actors;

typedef struct brume_cast {
    brume_mirror *mirror;
    const brume_log *log; /* all else starts zeroed */
    brume_actors actors;  /* by rising id */
    /* Models that are gone stay for a moment, while those that take their place are loading. */
    brume_actors leavers;
    double leaving_seconds;
    bool is_ready;
} brume_cast;

/* Makes the cast that of the list, which it takes over. */
void brume_cast_follow(brume_cast *cast, brume_replicas replicas, const brume_wish *wish,
                       double clock_seconds);
/* For a change in which are the guest's own. */
void brume_cast_follow_wish(brume_cast *cast, const brume_wish *wish);
void brume_cast_clear(brume_cast *cast);

void brume_cast_receive(brume_cast *cast, brume_bits body, uint64_t sequence, double clock_seconds);
/* Moves their objects. `settled_id` is as in brume_snapshot_head. */
void brume_cast_show(brume_cast *cast, uint32_t settled_id, double clock_seconds);
