#include "service/workers.h"

#include "base/jobs.h"
#include "service/attempt.h"
#include "service/representations.h"
#include "store/locate.h"

#include <math.h>

enum {
    MOST_TRIES = 5,
    RETRY_SECONDS = 1, /* before a job's second try. Later waits are multiples */
    PASSING_FAILURE_SECONDS = 3600,
    IDLE_PROCESS_SECONDS = 10
};

/* For a job that is not to be tried again. */
#define FINISHED (-1.0)

typedef struct worker {
    brume_service *service;
    brume_builder builder;
    brume_job_control control; /* it is cancelled only to stop */
    pthread_t thread;
} worker;

struct brume_workers {
    char *program;
    size_t count;
    worker items[];
};

/* A try is counted before it begins, so that a job which kills its workers runs out of them too. */
static json_t *count_try(json_t *present, void *step) {
    if (brume_representation_standing(present) != BRUME_STANDING_ABSENT)
        return json_incref(present);
    return json_pack("{s:I, s:f}", "tries", brume_json_integer(present, "tries") + *(int *)step,
                     "asked_seconds", brume_wall_seconds());
}

/* A job may run twice, if its first worker was only thought to be dead. */
static json_t *keep_ready(json_t *present, void *outcome) {
    return json_incref(brume_representation_standing(present) == BRUME_STANDING_READY ? present
                                                                                      : outcome);
}

/* Takes over the outcome. */
static bool record_outcome(brume_service *service, const char *key, json_t *outcome,
                           brume_error *error) {
    json_object_set_new(outcome, "asked_seconds", json_real(brume_wall_seconds()));
    const bool succeeded = brume_record_change(service, key, keep_ready, outcome, NULL, error);
    json_decref(outcome);
    return succeeded;
}

static json_t *describe_failure(const char *cause, bool may_pass) {
    return json_pack("{s:o, s:f}", "error", brume_json_message(cause), "until_seconds",
                     may_pass ? brume_wall_seconds() + PASSING_FAILURE_SECONDS : 0.0);
}

/* This and the next give the seconds until the next try. */
static double try_job(worker *self, const char *key, const json_t *job, json_int_t tries) {
    brume_service *service = self->service;
    brume_error error;
    bool may_pass;
    service->metrics.counters[BRUME_COUNTER_JOBS_RUN]++;
    service->metrics.running_job_count++;
    json_t *outcome =
        brume_attempt(service, &self->builder, job, &self->control, &may_pass, &error);
    service->metrics.running_job_count--;
    service->metrics.counters[outcome ? BRUME_COUNTER_JOBS_DONE : BRUME_COUNTER_JOBS_FAILED]++;
    if (!outcome && (self->control.cancelled || error.code == BRUME_ERROR_NETWORK)) {
        brume_record_change(service, key, count_try, &(int){-1}, NULL, &error);
        return RETRY_SECONDS;
    }
    if (!outcome) {
        brume_log_print(service->desc.log, BRUME_LOG_WARNING, "%s as %s: %s",
                        brume_json_text(json_object_get(job, "source"), "name"),
                        brume_json_text(job, "format"), error.message);
        if (may_pass && tries < MOST_TRIES)
            return RETRY_SECONDS * exp2((double)tries - 1);
        outcome = describe_failure(error.message, may_pass);
    }
    return record_outcome(service, key, outcome, &error) ? FINISHED : RETRY_SECONDS;
}

static double work_on(worker *self, brume_bytes text) {
    brume_service *service = self->service;
    const brume_record_key key = brume_representation_key(text);
    brume_error error;
    json_t *record;
    if (!brume_record_change(service, key.text, count_try, &(int){1}, &record, &error))
        return RETRY_SECONDS;
    const json_int_t tries = brume_json_integer(record, "tries");
    json_decref(record);
    if (tries == 0)
        return FINISHED;
    if (tries > MOST_TRIES)
        return record_outcome(service, key.text,
                              describe_failure("every worker that tried it has died", true), &error)
                   ? FINISHED
                   : RETRY_SECONDS;
    json_t *job = json_loadb(text.data, text.size, 0, NULL);
    const double wait_seconds = try_job(self, key.text, job, tries);
    json_decref(job);
    return wait_seconds;
}

static void *serve_queue(void *user) {
    worker *self = user;
    brume_queue *queue = self->service->queue;
    double idle_seconds = 0;
    while (!self->control.cancelled) {
        const brume_taken_job job = queue->take(queue);
        if (!job.handle) {
            if (brume_clock_seconds() > idle_seconds)
                brume_builder_rest(&self->builder);
            continue;
        }
        const double wait_seconds = work_on(self, job.text);
        if (wait_seconds == FINISHED)
            queue->finish(queue, job);
        else
            queue->postpone(queue, job, wait_seconds);
        idle_seconds = brume_clock_seconds() + IDLE_PROCESS_SECONDS;
    }
    brume_builder_rest(&self->builder);
    return NULL;
}

bool brume_workers_start(brume_service *service, brume_error *error) {
    const brume_service_desc *desc = &service->desc;
    struct brume_workers *workers =
        brume_allocate(1, sizeof *workers + desc->worker_count * sizeof(worker));
    service->workers = workers;
    workers->program = desc->transcoder_path ? brume_locate_absolute(desc->transcoder_path)
                                             : brume_locate_transcoder();
    if (!workers->program)
        return brume_fail(error, BRUME_ERROR_PROCESS, "cannot find the program brume-transcode");
    for (; workers->count < desc->worker_count; workers->count++) {
        worker *added = &workers->items[workers->count];
        added->service = service;
        added->builder = (brume_builder){.program = workers->program,
                                         .memory_bytes = desc->transcoder_memory_bytes,
                                         .seconds_per_file = desc->transcoder_seconds};
        if (!brume_thread_start(&added->thread, serve_queue, added))
            return brume_fail(error, BRUME_ERROR_PROCESS, "cannot start a thread");
    }
    return true;
}

void brume_workers_stop(struct brume_workers *workers) {
    if (!workers)
        return;
    for (size_t index = 0; index < workers->count; index++)
        workers->items[index].control.cancelled = true;
    for (size_t index = 0; index < workers->count; index++)
        pthread_join(workers->items[index].thread, NULL);
    free(workers->program);
    free(workers);
}
