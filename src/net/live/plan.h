/* How often, and how finely, each replica is told to one guest. */
#pragma once

#include "net/live/wire.h"
#include "world/live/census.h"

/* One of a replica's two streams of records. */
typedef struct brume_stream {
    double period_seconds; /* 0 while it has none */
    double due_seconds;
    double bytes; /* that one telling took lately */
} brume_stream;

/* What a host keeps about one replica, for one guest. */
typedef struct brume_slot {
    uint32_t id;
    uint64_t label_hash;
    bool is_wanted; /* the guest knows it, and does not simulate it itself */
    bool was_sent;

    uint64_t seen_tick;
    double changed_seconds;
    bool is_resting;
    uint32_t rest_count; /* of the tellings since it came to rest */

    uint32_t precision;
    /* The whole has the root too, unless that has a stream of its own. */
    brume_stream root, whole;
    uint32_t next_channel; /* of a whole that takes several packets */
} brume_slot;

/* Whether a guest that has only its first state lacks something. */
bool brume_row_has_news(const brume_census_row *row);

/* Shares out the bytes among the slots, one for each row, by setting their periods. */
void brume_plan(brume_slot *slots, brume_census_list list, const brume_wish *wish,
                double bytes_per_second);
