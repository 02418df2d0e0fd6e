/* A JetStream work queue with a subject for each job. A taker says every second that it is at work;
 * once it falls silent, the server gives the job to another. */
#include "base/jobs.h"
#include "service/backend/backend.h"
#include "service/backend/nats.h"
#include "service/ticker.h"

#include <pthread.h>
#include <unistd.h>

#define STREAM "BRUME_JOBS"
#define CONSUMER "workers"
#define SUBJECTS "brume.jobs."
#define NANOSECONDS_PER_SECOND INT64_C(1000000000)

enum {
    HEARTBEAT_SECONDS = 1,
    SILENCE_SECONDS = 6,
    WAIT_MILLISECONDS = 500
};

typedef struct nats_queue {
    brume_queue calls;
    brume_nats nats;
    pthread_mutex_t fetch_mutex; /* a subscription serves one fetch at a time */
    natsSubscription *subscription;
} nats_queue;

typedef struct held_job {
    natsMsg *message;
    brume_ticker *heartbeat;
} held_job;

/* The stream's own count would include the finished jobs that a killed server has kept. */
static bool measure_queue(brume_queue *queue, uint64_t *length, brume_error *error) {
    const brume_nats *nats = &((nats_queue *)queue)->nats;
    jsConsumerInfo *consumer = NULL;
    const bool succeeded =
        brume_nats_check_connected(nats, error) &&
        brume_nats_check(js_GetConsumerInfo(&consumer, nats->streams, STREAM, CONSUMER, NULL, NULL),
                         error);
    *length = consumer ? consumer->NumPending + (uint64_t)consumer->NumAckPending : 0;
    jsConsumerInfo_Destroy(consumer);
    return succeeded;
}

/* A server that was killed may keep a job that was finished, and will never give it out again. It
 * must not stand in the way of the same job later. */
static bool drop_if_finished(const brume_nats *nats, natsMsg *message) {
    const double age_seconds = brume_wall_seconds() - (double)natsMsg_GetTime(message) * 1e-9;
    const uint64_t sequence = natsMsg_GetSequence(message);
    jsConsumerInfo *consumer = NULL;
    const bool is_dropped =
        age_seconds > SILENCE_SECONDS &&
        js_GetConsumerInfo(&consumer, nats->streams, STREAM, CONSUMER, NULL, NULL) == NATS_OK &&
        sequence <= consumer->AckFloor.Stream &&
        js_DeleteMsg(nats->streams, STREAM, sequence, NULL, NULL) == NATS_OK;
    jsConsumerInfo_Destroy(consumer);
    return is_dropped;
}

static bool push_to_subject(nats_queue *self, const char *subject, brume_bytes text,
                            uint64_t most_length, brume_push_outcome *outcome, brume_error *error) {
    natsMsg *present;
    if (!brume_nats_read_last(&self->nats, STREAM, subject, &present, error))
        return false;
    const bool is_present = present && !drop_if_finished(&self->nats, present);
    natsMsg_Destroy(present);
    *outcome = BRUME_PUSH_PRESENT;
    if (is_present)
        return true;
    uint64_t length;
    bool is_stored = false;
    if (!measure_queue(&self->calls, &length, error))
        return false;
    if (length >= most_length)
        *outcome = BRUME_PUSH_FULL;
    else if (!brume_nats_append(&self->nats, subject, text, NULL, 0, &is_stored, error))
        return false;
    if (is_stored)
        *outcome = BRUME_PUSH_ADDED;
    return true;
}

static bool push_job(brume_queue *queue, brume_hash hash, brume_bytes text, uint64_t most_length,
                     brume_push_outcome *outcome, brume_error *error) {
    char *subject = brume_format(SUBJECTS "%s", brume_hash_to_text(hash).text);
    const bool succeeded =
        push_to_subject((nats_queue *)queue, subject, text, most_length, outcome, error);
    free(subject);
    return succeeded;
}

static void beat(void *message, const atomic_bool *is_stopping) {
    (void)is_stopping;
    natsMsg_InProgress(message, NULL);
}

static natsMsg *fetch_message(nats_queue *self) {
    natsMsgList list = {0};
    brume_error away;
    const natsStatus status =
        brume_nats_check_connected(&self->nats, &away)
            ? natsSubscription_Fetch(&list, self->subscription, 1, WAIT_MILLISECONDS, NULL)
            : NATS_CONNECTION_DISCONNECTED;
    natsMsg *message = list.Count > 0 ? list.Msgs[0] : NULL;
    if (message)
        list.Msgs[0] = NULL;
    else if (status != NATS_TIMEOUT)
        usleep(WAIT_MILLISECONDS * 1000);
    natsMsgList_Destroy(&list);
    return message;
}

/* Without a heartbeat the job may also run elsewhere, which gives the same bytes. */
static brume_taken_job take_job(brume_queue *queue) {
    nats_queue *self = (nats_queue *)queue;
    if (pthread_mutex_trylock(&self->fetch_mutex) != 0) {
        usleep(WAIT_MILLISECONDS * 1000 / 10);
        return (brume_taken_job){0};
    }
    natsMsg *message = fetch_message(self);
    pthread_mutex_unlock(&self->fetch_mutex);
    if (!message)
        return (brume_taken_job){0};
    held_job *job = brume_allocate(1, sizeof *job);
    brume_error ignored;
    job->message = message;
    job->heartbeat =
        brume_ticker_start(HEARTBEAT_SECONDS, HEARTBEAT_SECONDS, beat, message, &ignored);
    return (brume_taken_job){{natsMsg_GetData(message), (size_t)natsMsg_GetDataLength(message)},
                             job};
}

/* If the server misses either word, it gives the job out again. */
static void end_job(held_job *job, bool is_finished, double delay_seconds) {
    brume_ticker_stop(job->heartbeat);
    if (is_finished)
        natsMsg_Ack(job->message, NULL);
    else
        natsMsg_NakWithDelay(job->message, (int64_t)(delay_seconds * 1000), NULL);
    natsMsg_Destroy(job->message);
    free(job);
}

static void finish_job(brume_queue *queue, brume_taken_job taken) {
    (void)queue;
    end_job(taken.handle, true, 0);
}

static void postpone_job(brume_queue *queue, brume_taken_job taken, double seconds) {
    (void)queue;
    end_job(taken.handle, false, seconds);
}

static void close_queue(brume_queue *queue) {
    nats_queue *self = (nats_queue *)queue;
    natsSubscription_Destroy(self->subscription);
    brume_nats_close(&self->nats);
    free(self);
}

/* One that exists stays as it is, with whatever replicas its operator has given it. */
static bool create_stream(jsCtx *streams, brume_error *error) {
    jsStreamConfig config;
    jsStreamConfig_Init(&config);
    config.Name = STREAM;
    config.Subjects = (const char *[]){SUBJECTS "*"};
    config.SubjectsLen = 1;
    config.Retention = js_WorkQueuePolicy;
    config.Storage = js_FileStorage;
    jsErrCode code = 0;
    const natsStatus status = js_AddStream(NULL, streams, &config, NULL, &code);
    return code == JSStreamNameExistErr || brume_nats_check(status, error);
}

/* The library removes a consumer that a subscription has made, so it is made first. */
static bool subscribe(nats_queue *self, brume_error *error) {
    jsCtx *streams = self->nats.streams;
    jsConsumerConfig config;
    jsConsumerConfig_Init(&config);
    config.Durable = CONSUMER;
    config.AckPolicy = js_AckExplicit;
    config.AckWait = SILENCE_SECONDS * NANOSECONDS_PER_SECOND;
    config.MaxAckPending = -1;
    jsSubOptions options;
    jsSubOptions_Init(&options);
    options.Stream = STREAM;
    options.Consumer = CONSUMER;
    jsConsumerInfo *consumer = NULL;
    natsStatus status = js_GetConsumerInfo(&consumer, streams, STREAM, CONSUMER, NULL, NULL);
    jsConsumerInfo_Destroy(consumer);
    if (status == NATS_NOT_FOUND)
        status = js_AddConsumer(NULL, streams, STREAM, &config, NULL, NULL);
    if (status == NATS_OK)
        status = js_PullSubscribe(&self->subscription, streams, SUBJECTS "*", CONSUMER, NULL,
                                  &options, NULL);
    return brume_nats_check(status, error);
}

bool brume_nats_queue_open(const char *url, brume_queue **queue, brume_error *error) {
    nats_queue *self = brume_allocate(1, sizeof *self);
    self->calls =
        (brume_queue){push_job, take_job, finish_job, postpone_job, measure_queue, close_queue};
    pthread_mutex_init(&self->fetch_mutex, NULL);
    *queue = &self->calls;
    return brume_nats_open(&self->nats, url, error) && create_stream(self->nats.streams, error) &&
           subscribe(self, error);
}
