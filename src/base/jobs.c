#include "base/jobs.h"

#include "base/memory.h"

#include <math.h>
#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <time.h>

typedef struct parallel_loop {
    brume_job_function *job;
    void *user;
    size_t count;
    atomic_size_t next;
} parallel_loop;

static _Thread_local bool inside_job;

size_t brume_core_count(void) {
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? (size_t)CPU_COUNT(&cores) : 1;
}

static void *take_jobs(void *argument) {
    parallel_loop *loop = argument;
    inside_job = true;
    for (size_t index = loop->next++; index < loop->count; index = loop->next++)
        loop->job(loop->user, index);
    inside_job = false;
    return NULL;
}

void brume_parallel_for(size_t count, brume_job_function *job, void *user) {
    if (inside_job || count < 2) {
        for (size_t index = 0; index < count; index++)
            job(user, index);
        return;
    }
    parallel_loop loop = {.job = job, .user = user, .count = count};
    const size_t cores = brume_core_count(), wanted = BRUME_MIN(count, cores) - 1;
    pthread_t *threads = brume_allocate(wanted, sizeof *threads);
    size_t started = 0;
    /* If the system refuses a thread, those that did start take its share. */
    while (started < wanted && pthread_create(&threads[started], NULL, take_jobs, &loop) == 0)
        started++;
    take_jobs(&loop);
    for (size_t i = 0; i < started; i++)
        pthread_join(threads[i], NULL);
    free(threads);
}

sigset_t brume_signals_block(void) {
    sigset_t blocked, previous;
    sigfillset(&blocked);
    sigdelset(&blocked, SIGSEGV);
    sigdelset(&blocked, SIGBUS);
    pthread_sigmask(SIG_SETMASK, &blocked, &previous);
    return previous;
}

bool brume_thread_start(pthread_t *thread, void *(*run)(void *user), void *user) {
    const sigset_t previous = brume_signals_block();
    const bool has_started = pthread_create(thread, NULL, run, user) == 0;
    pthread_sigmask(SIG_SETMASK, &previous, NULL);
    return has_started;
}

static double read_seconds(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

double brume_clock_seconds(void) {
    return read_seconds(CLOCK_MONOTONIC);
}

double brume_wall_seconds(void) {
    return read_seconds(CLOCK_REALTIME);
}

bool brume_wait_until(pthread_cond_t *condition, pthread_mutex_t *mutex, double deadline_seconds) {
    const double whole = floor(deadline_seconds);
    const struct timespec time = {(time_t)whole, (long)((deadline_seconds - whole) * 1e9)};
    return pthread_cond_clockwait(condition, mutex, CLOCK_MONOTONIC, &time) == 0;
}
