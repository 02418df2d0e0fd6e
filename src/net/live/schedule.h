/* What goes into one guest's packets, and when. In no second do they pass its budget. */
#pragma once

#include "net/live/plan.h"

typedef struct brume_schedule {
    double budget_bytes_per_second; /* all else starts zeroed */
    BRUME_ARRAY(brume_slot) slots;
    uint64_t revision;
    uint32_t settled_id; /* as in brume_snapshot_head */
    double credit_bytes, clock_seconds, sent_seconds, planned_seconds;
    double interval_seconds; /* between updates, on average */
} brume_schedule;

typedef void brume_send_function(void *user, brume_bytes body);

/* Calls `send` with the body of each packet that is due. */
void brume_schedule_update(brume_schedule *schedule, brume_census_list list, const brume_wish *wish,
                           double clock_seconds, brume_send_function *send, void *user);
void brume_schedule_free(brume_schedule *schedule);
