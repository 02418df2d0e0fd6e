#include "api/write_queue.h"

#include "base/file.h"
#include "base/jobs.h"

enum {
    MOST_JOBS = 8,
    /* Of the copies of pixels. A picture that is larger goes alone. */
    BUDGET_BYTES = 512 << 20
};

/* A job hands these to the next, since fresh pages cost more than the copy that fills them. */
typedef struct job_memory {
    brume_writer pixels, encoded;
} job_memory;

typedef struct write_job {
    brume_write_queue *queue;
    uint64_t number;
    brume_picture_file file;
    job_memory memory;
    pthread_t thread;
    bool has_thread;
} write_job;

struct brume_write_queue {
    /* A ring, of which only the caller's thread takes and frees places. */
    write_job jobs[MOST_JOBS];
    uint64_t added_count, retired_count;
    size_t held_bytes;

    pthread_mutex_t mutex; /* guards what follows */
    pthread_cond_t turn_ended;
    uint64_t turn; /* the number of the job whose file is the next to appear */
    brume_error failure;
};

brume_write_queue *brume_write_queue_create(void) {
    brume_write_queue *queue = brume_allocate(1, sizeof *queue);
    pthread_mutex_init(&queue->mutex, NULL);
    pthread_cond_init(&queue->turn_ended, NULL);
    return queue;
}

/* False if an earlier job has failed. */
static bool await_turn(const write_job *job) {
    brume_write_queue *queue = job->queue;
    pthread_mutex_lock(&queue->mutex);
    while (queue->turn != job->number)
        pthread_cond_wait(&queue->turn_ended, &queue->mutex);
    const bool is_sound = queue->failure.code == BRUME_OK;
    pthread_mutex_unlock(&queue->mutex);
    return is_sound;
}

static void end_turn(brume_write_queue *queue, const brume_error *outcome) {
    pthread_mutex_lock(&queue->mutex);
    if (queue->failure.code == BRUME_OK)
        queue->failure = *outcome;
    queue->turn++;
    pthread_cond_broadcast(&queue->turn_ended);
    pthread_mutex_unlock(&queue->mutex);
}

static bool prepare_draft(write_job *job, brume_draft *draft, brume_error *error) {
    job->memory.encoded.count = 0;
    if (!brume_picture_file_encode(&job->file, &job->memory.encoded, error) ||
        !brume_draft_begin(job->file.path, draft, error))
        return false;
    /* What goes to a pipe cannot be held back. */
    if (brume_draft_is_in_place(draft) && !await_turn(job))
        return false;
    return brume_draft_append(draft, brume_writer_bytes(&job->memory.encoded), error);
}

static void *run_job(void *user) {
    write_job *job = user;
    brume_draft draft = {0};
    brume_error outcome = {0};
    const bool is_prepared = prepare_draft(job, &draft, &outcome);
    if (await_turn(job) && is_prepared)
        brume_draft_commit(&draft, &outcome);
    brume_draft_discard(&draft);
    end_turn(job->queue, &outcome);
    return NULL;
}

static job_memory retire_oldest(brume_write_queue *queue) {
    write_job *job = &queue->jobs[queue->retired_count++ % MOST_JOBS];
    if (job->has_thread)
        pthread_join(job->thread, NULL);
    queue->held_bytes -= job->memory.pixels.capacity;
    return job->memory;
}

static void free_memory(job_memory memory) {
    free(memory.pixels.items);
    free(memory.encoded.items);
}

static bool has_room(const brume_write_queue *queue, size_t bytes) {
    const size_t cores = brume_core_count(), count = queue->added_count - queue->retired_count;
    return count == 0 ||
           (count < BRUME_MIN(cores, MOST_JOBS) && queue->held_bytes + bytes <= BUDGET_BYTES);
}

static job_memory make_room(brume_write_queue *queue, size_t bytes) {
    job_memory memory = {0};
    while (!has_room(queue, bytes)) {
        free_memory(memory);
        memory = retire_oldest(queue);
    }
    /* Growing would double it, past what has_room allowed. */
    if (memory.pixels.capacity >= bytes)
        return memory;
    free_memory(memory);
    return (job_memory){0};
}

static bool check_sound(brume_write_queue *queue, brume_error *error) {
    pthread_mutex_lock(&queue->mutex);
    const bool is_sound = queue->failure.code == BRUME_OK;
    if (!is_sound)
        *error = queue->failure;
    pthread_mutex_unlock(&queue->mutex);
    return is_sound;
}

bool brume_write_queue_add(brume_write_queue *queue, const brume_picture_file *file,
                           brume_error *error) {
    const job_memory memory = make_room(queue, brume_picture_file_size(file));
    if (!check_sound(queue, error)) {
        free_memory(memory);
        return false;
    }
    write_job *job = &queue->jobs[queue->added_count % MOST_JOBS];
    *job = (write_job){.queue = queue, .number = queue->added_count++, .memory = memory};
    job->file = brume_picture_file_copy(file, &job->memory.pixels);
    queue->held_bytes += job->memory.pixels.capacity;
    job->has_thread = brume_thread_start(&job->thread, run_job, job);
    if (!job->has_thread)
        run_job(job);
    return true;
}

bool brume_write_queue_flush(brume_write_queue *queue, brume_error *error) {
    while (queue->retired_count < queue->added_count)
        free_memory(retire_oldest(queue));
    const bool is_sound = check_sound(queue, error);
    queue->failure.code = BRUME_OK;
    return is_sound;
}

void brume_write_queue_destroy(brume_write_queue *queue) {
    brume_write_queue_flush(queue, &(brume_error){0});
    pthread_cond_destroy(&queue->turn_ended);
    pthread_mutex_destroy(&queue->mutex);
    free(queue);
}
