/* Parallel loops and threads. */
#pragma once

#include <pthread.h>
#include <signal.h>
#include <stdbool.h>
#include <stddef.h>

typedef void brume_job_function(void *user, size_t index);

/* The cores that this process may run on. */
size_t brume_core_count(void);

/* Calls `job` for each index below `count`, on all cores, and returns when all are done. A loop
 * inside a job runs on the calling thread. */
void brume_parallel_for(size_t count, brume_job_function *job, void *user);

/* Blocks all but faults, for this thread and those that it starts. Gives the previous mask. */
sigset_t brume_signals_block(void);

/* The thread takes none of the host's signals, except for faults of its own. */
bool brume_thread_start(pthread_t *thread, void *(*run)(void *user), void *user);

/* Seconds on a clock that never goes back. */
double brume_clock_seconds(void);
/* Seconds since 1970, for times that outlive the process. Machines that share them need clocks that
 * agree. */
double brume_wall_seconds(void);

/* Waits for a signal, or until brume_clock_seconds() reaches the deadline: then it is false. */
bool brume_wait_until(pthread_cond_t *condition, pthread_mutex_t *mutex, double deadline_seconds);
