/* One job, as run by the process that a worker forks for it. */
#pragma once

#include "store/worker.h"

typedef struct brume_worker_job {
    const brume_transcoder *transcoders;
    char *name, *version, *settings_json;
    BRUME_ARRAY(char *) paths;
    double memory_bytes;
    int input_file, result_file; /* -1 where there is none */
    bool is_confined;
    int own_channel; /* of a confined job */
} brume_worker_job;

bool brume_worker_job_run(const brume_worker_job *job, brume_error *error);
