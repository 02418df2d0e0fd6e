/* Choosing among the formats that a request lists. */
#pragma once

#include "service/http/exchange.h"

/* Answers with the first that is ready, and queues the first that may become so before it. `type`
 * is the source's brume_source_type, and `version` is 0 unless it is an asset's. */
void brume_answer_offer(brume_exchange *exchange, const json_t *source, uint32_t type,
                        json_int_t version);
