/* Threads that act at intervals. */
#pragma once

#include "base/error.h"

#include <stdatomic.h>

typedef struct brume_ticker brume_ticker;

/* Long work should end early once `is_stopping` is set. */
typedef void brume_tick_function(void *user, const atomic_bool *is_stopping);

/* Null after a failure. */
brume_ticker *brume_ticker_start(double first_seconds, double interval_seconds,
                                 brume_tick_function *tick, void *user, brume_error *error);
/* Null is harmless. */
void brume_ticker_stop(brume_ticker *ticker);
