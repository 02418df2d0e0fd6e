/* Who may ask, and how often. */
#pragma once

#include "service/http/exchange.h"

typedef struct brume_gate brume_gate;

/* Release it with free(). */
brume_gate *brume_gate_create(void);

/* Each answers with an error if it gives false. The second needs the exchange's route. */
bool brume_gate_check_rate(brume_gate *gate, brume_exchange *exchange);
bool brume_gate_check_token(brume_exchange *exchange);
