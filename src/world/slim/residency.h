/* The byte budget: which levels are in memory. */
#pragma once

#include "world/slim/aggregates.h"

/* Plans the levels that remove the most visible error for each byte, by the aggregates' `demands`,
 * and starts to load them. Others are evicted as their room is needed. */
void brume_residency_update(brume_aggregates *aggregates, uint64_t budget_bytes,
                            brume_store *store);
