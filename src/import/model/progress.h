/* Progress that several threads add to. */
#pragma once

#include "base/log.h"

#include <pthread.h>

typedef struct brume_shared_progress {
    const brume_log *log;
    const char *label;
    size_t total, done;
    pthread_mutex_t mutex;
} brume_shared_progress;

#define BRUME_SHARED_PROGRESS(log, label, total)                                                   \
    { (log), (label), (total), 0, PTHREAD_MUTEX_INITIALIZER }

/* `amount` is above 0, and the amounts add up to the total. */
static inline void brume_shared_progress_add(brume_shared_progress *progress, size_t amount) {
    pthread_mutex_lock(&progress->mutex);
    progress->done += amount;
    brume_log_progress(progress->log, progress->label,
                       (float)((double)progress->done / (double)progress->total));
    pthread_mutex_unlock(&progress->mutex);
}
