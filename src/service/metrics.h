/* What one process has done since it started, for Prometheus. */
#pragma once

#include "service/service.h"

#include <stdatomic.h>

/* Each row is (enumerator, name, help). */
#define BRUME_COUNTERS(ROW)                                                                        \
    ROW(JOBS_QUEUED, "jobs_queued", "Jobs added to the queue.")                                    \
    ROW(JOBS_RUN, "jobs_run", "Tries at a job that began.")                                        \
    ROW(JOBS_DONE, "jobs_done", "Tries that stored a representation.")                             \
    ROW(JOBS_FAILED, "jobs_failed", "Tries that failed.")                                          \
    ROW(BYTES_RECEIVED, "received_bytes", "Bytes of the bodies of requests.")                      \
    ROW(FORMS_COLLECTED, "representations_collected", "Representations removed as unused.")        \
    ROW(BLOBS_COLLECTED, "blobs_collected", "Blobs removed as unused.")

#define BRUME_COUNTER_ENUMERATOR(enumerator, name, help) BRUME_COUNTER_##enumerator,
typedef enum brume_counter {
    BRUME_COUNTERS(BRUME_COUNTER_ENUMERATOR) BRUME_COUNTER_COUNT
} brume_counter;
#undef BRUME_COUNTER_ENUMERATOR

enum {
    BRUME_STATUS_COUNT = 600
};

typedef struct brume_metrics {
    atomic_ullong counters[BRUME_COUNTER_COUNT];
    atomic_ullong answers[BRUME_STATUS_COUNT]; /* by HTTP status */
    atomic_uint connection_count, running_job_count;
} brume_metrics;

/* In Prometheus's text format. The caller frees it. */
char *brume_metrics_print(brume_service *service);
