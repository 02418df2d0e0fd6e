/* Each job is a file under queue/. Their order, and which are taken, is known only in memory, so
 * after a restart all are waiting. */
#include "service/backend/backend.h"

#include "base/jobs.h"

#include <sys/queue.h>

#define WAIT_SECONDS 0.1

typedef struct queued_job {
    char *file_name;
    brume_writer text;
    bool is_taken;
    double due_seconds;
    TAILQ_ENTRY(queued_job) link;
} queued_job;

typedef struct folder_queue {
    brume_queue calls;
    const brume_disk *disk;
    pthread_mutex_t mutex; /* guards all that follows */
    pthread_cond_t job_added;
    TAILQ_HEAD(, queued_job) jobs;
    uint64_t length;
} folder_queue;

static queued_job *add_job(folder_queue *self, const char *name) {
    queued_job *job = brume_allocate(1, sizeof *job);
    job->file_name = brume_format("queue/%s", name);
    TAILQ_INSERT_TAIL(&self->jobs, job, link);
    self->length++;
    return job;
}

static void free_job(queued_job *job) {
    free(job->file_name);
    free(job->text.items);
    free(job);
}

static void drop_job(folder_queue *self, queued_job *job) {
    TAILQ_REMOVE(&self->jobs, job, link);
    self->length--;
    free_job(job);
}

static bool has_job(const folder_queue *self, const char *name) {
    for (const queued_job *job = TAILQ_FIRST(&self->jobs); job; job = TAILQ_NEXT(job, link))
        if (strcmp(job->file_name + strlen("queue/"), name) == 0)
            return true;
    return false;
}

static bool store_job(folder_queue *self, const char *name, brume_bytes text, brume_error *error) {
    queued_job *job = add_job(self, name);
    brume_write_bytes(&job->text, text.data, text.size);
    if (!brume_disk_write(self->disk, job->file_name, text, error)) {
        drop_job(self, job);
        return false;
    }
    pthread_cond_signal(&self->job_added);
    return true;
}

static bool push_job(brume_queue *queue, brume_hash hash, brume_bytes text, uint64_t most_length,
                     brume_push_outcome *outcome, brume_error *error) {
    folder_queue *self = (folder_queue *)queue;
    const brume_hash_text name = brume_hash_to_text(hash);
    pthread_mutex_lock(&self->mutex);
    *outcome = has_job(self, name.text)      ? BRUME_PUSH_PRESENT
               : self->length >= most_length ? BRUME_PUSH_FULL
                                             : BRUME_PUSH_ADDED;
    const bool succeeded = *outcome != BRUME_PUSH_ADDED || store_job(self, name.text, text, error);
    pthread_mutex_unlock(&self->mutex);
    return succeeded;
}

static queued_job *find_due_job(const folder_queue *self) {
    const double now = brume_clock_seconds();
    queued_job *job = TAILQ_FIRST(&self->jobs);
    while (job && (job->is_taken || job->due_seconds > now))
        job = TAILQ_NEXT(job, link);
    return job;
}

static brume_taken_job take_job(brume_queue *queue) {
    folder_queue *self = (folder_queue *)queue;
    pthread_mutex_lock(&self->mutex);
    queued_job *job = find_due_job(self);
    if (job)
        job->is_taken = true;
    else
        brume_wait_until(&self->job_added, &self->mutex, brume_clock_seconds() + WAIT_SECONDS);
    pthread_mutex_unlock(&self->mutex);
    return job ? (brume_taken_job){brume_writer_bytes(&job->text), job} : (brume_taken_job){0};
}

/* A file that stays only makes a worker see, after a restart, that the job is done. */
static void finish_job(brume_queue *queue, brume_taken_job taken) {
    folder_queue *self = (folder_queue *)queue;
    queued_job *job = taken.handle;
    brume_error ignored;
    brume_disk_remove(self->disk, job->file_name, &ignored);
    pthread_mutex_lock(&self->mutex);
    drop_job(self, job);
    pthread_mutex_unlock(&self->mutex);
}

static void postpone_job(brume_queue *queue, brume_taken_job taken, double seconds) {
    folder_queue *self = (folder_queue *)queue;
    queued_job *job = taken.handle;
    pthread_mutex_lock(&self->mutex);
    job->is_taken = false;
    job->due_seconds = brume_clock_seconds() + seconds;
    pthread_mutex_unlock(&self->mutex);
}

static bool measure_queue(brume_queue *queue, uint64_t *length, brume_error *error) {
    (void)error;
    folder_queue *self = (folder_queue *)queue;
    pthread_mutex_lock(&self->mutex);
    *length = self->length;
    pthread_mutex_unlock(&self->mutex);
    return true;
}

static void close_queue(brume_queue *queue) {
    folder_queue *self = (folder_queue *)queue;
    for (queued_job *job = TAILQ_FIRST(&self->jobs), *next; job; job = next) {
        next = TAILQ_NEXT(job, link);
        free_job(job);
    }
    free(self);
}

bool brume_folder_queue_open(const brume_disk *disk, brume_queue **queue, brume_error *error) {
    folder_queue *self = brume_allocate(1, sizeof *self);
    *self = (folder_queue){
        .calls = {push_job, take_job, finish_job, postpone_job, measure_queue, close_queue},
        .disk = disk,
        .mutex = PTHREAD_MUTEX_INITIALIZER,
        .job_added = PTHREAD_COND_INITIALIZER,
    };
    TAILQ_INIT(&self->jobs);
    *queue = &self->calls;
    brume_name_list names;
    bool succeeded = brume_disk_list(disk, "queue", &names, error);
    for (size_t i = 0; succeeded && i < names.count; i++) {
        queued_job *job = add_job(self, names.items[i]);
        succeeded = brume_disk_read(disk, job->file_name, &job->text, error);
    }
    brume_name_list_free(&names);
    return succeeded;
}
