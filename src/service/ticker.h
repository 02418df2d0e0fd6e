/* Time, and threads that act at intervals. */
#pragma once

#include "base/error.h"

#include <pthread.h>
#include <stdatomic.h>

/* Since 1970. Records hold these, so the machines of one service need clocks that agree. */
double brume_wall_seconds(void);

/* Waits for a signal, or until brume_clock_seconds() reaches the deadline: then it is false. */
bool brume_wait_until(pthread_cond_t *condition, pthread_mutex_t *mutex, double deadline_seconds);

typedef struct brume_ticker brume_ticker;

/* Long work should end early once `is_stopping` is set. */
typedef void brume_tick_function(void *user, const atomic_bool *is_stopping);

/* Null after a failure. */
brume_ticker *brume_ticker_start(double first_seconds, double interval_seconds,
                                 brume_tick_function *tick, void *user, brume_error *error);
/* Null is harmless. */
void brume_ticker_stop(brume_ticker *ticker);
