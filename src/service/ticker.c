#include "service/ticker.h"

#include "base/jobs.h"
#include "base/memory.h"

struct brume_ticker {
    double first_seconds, interval_seconds;
    brume_tick_function *tick;
    void *user;
    pthread_t thread;
    pthread_mutex_t mutex;
    pthread_cond_t stopped;
    atomic_bool is_stopping;
};

static bool rest(brume_ticker *ticker, double seconds) {
    const double deadline = brume_clock_seconds() + seconds;
    pthread_mutex_lock(&ticker->mutex);
    while (!ticker->is_stopping && brume_wait_until(&ticker->stopped, &ticker->mutex, deadline))
        continue;
    pthread_mutex_unlock(&ticker->mutex);
    return !ticker->is_stopping;
}

static void *run(void *argument) {
    brume_ticker *ticker = argument;
    for (bool goes_on = rest(ticker, ticker->first_seconds); goes_on;
         goes_on = rest(ticker, ticker->interval_seconds))
        ticker->tick(ticker->user, &ticker->is_stopping);
    return NULL;
}

brume_ticker *brume_ticker_start(double first_seconds, double interval_seconds,
                                 brume_tick_function *tick, void *user, brume_error *error) {
    brume_ticker *ticker = brume_allocate(1, sizeof *ticker);
    *ticker = (brume_ticker){first_seconds,
                             interval_seconds,
                             tick,
                             user,
                             .mutex = PTHREAD_MUTEX_INITIALIZER,
                             .stopped = PTHREAD_COND_INITIALIZER};
    if (brume_thread_start(&ticker->thread, run, ticker))
        return ticker;
    free(ticker);
    brume_error_set(error, BRUME_ERROR_PROCESS, "cannot start a thread");
    return NULL;
}

void brume_ticker_stop(brume_ticker *ticker) {
    if (!ticker)
        return;
    pthread_mutex_lock(&ticker->mutex);
    ticker->is_stopping = true;
    pthread_cond_signal(&ticker->stopped);
    pthread_mutex_unlock(&ticker->mutex);
    pthread_join(ticker->thread, NULL);
    free(ticker);
}
