/* A transcoder process, as the store sees it. One thread uses it at a time. */
#pragma once

#include "store/source.h"

#include <sys/types.h>

/* Zeroed, it is stopped. */
typedef struct brume_process {
    pid_t id;
    int channel;
} brume_process;

/* Shared between a job and whoever waits for it. */
typedef struct brume_job_control {
    atomic_bool cancelled;
    atomic_bool started;
    _Atomic float progress;
} brume_job_control;

typedef struct brume_process_job {
    const char *program;
    const char *transcoder, *version, *settings_json;
    brume_source *source;  /* gains the files that the job depends on; null if it reads none */
    const int *input_file; /* null unless it derives from other forms */
    /* For a confined job, in place of `source`. It can read only the files in this folder, which
     * holds no links, and sees no environment. A process runs confined jobs only, or none. */
    const char *confining_folder;
    const char *const *inner_paths; /* its main files, from that folder */
    size_t inner_path_count;
    uint64_t memory_bytes;
    double seconds;
    int result_file;
    brume_job_control *control;

    /* Results. Each message is its level in one byte, then its text and terminator. */
    brume_writer messages;
    bool result_file_failed;
} brume_process_job;

/* The default limits. The time is for each main file. */
uint64_t brume_process_default_bytes(void);
#define BRUME_PROCESS_DEFAULT_SECONDS (20 * 60)

/* Runs the job that gives an object of each transcoder's version, in place of the one described.
 * Null after a failure. */
json_t *brume_process_ask_versions(brume_process *process, brume_process_job job,
                                   brume_error *error);

/* Starts the process if it is not running, and leaves it running for the next job. */
bool brume_process_run(brume_process *process, brume_process_job *job, brume_error *error);
void brume_process_stop(brume_process *process);
