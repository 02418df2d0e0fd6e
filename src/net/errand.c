#include "net/errand.h"

#include "base/jobs.h"

static void *go(void *user) {
    brume_errand *errand = user;
    if (errand->run(errand->user, &errand->is_cancelled, &errand->error))
        errand->error.code = BRUME_OK;
    errand->is_done = true;
    return NULL;
}

void brume_errand_start(brume_errand *errand, brume_errand_function *run, void *user) {
    *errand = (brume_errand){.is_out = true, .run = run, .user = user};
    errand->has_thread = brume_thread_start(&errand->thread, go, errand);
    if (!errand->has_thread)
        go(errand);
}

static void end(brume_errand *errand) {
    if (errand->has_thread)
        pthread_join(errand->thread, NULL);
    errand->is_out = errand->has_thread = false;
}

bool brume_errand_comes_back(brume_errand *errand) {
    if (!errand->is_out || !errand->is_done)
        return false;
    end(errand);
    return true;
}

void brume_errand_recall(brume_errand *errand) {
    errand->is_cancelled = true;
    end(errand);
}
