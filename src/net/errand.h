/* Work that waits for the network, done on a thread while its owner goes on with its frames. */
#pragma once

#include "base/error.h"

#include <pthread.h>
#include <stdatomic.h>

typedef struct brume_errand brume_errand;
typedef bool brume_errand_function(void *user, const atomic_bool *cancelled, brume_error *error);

/* Zeroed, it is at home. It must not move while it is out. */
struct brume_errand {
    bool is_out;
    brume_error error; /* of the last that came back; BRUME_OK if it succeeded */

    brume_errand_function *run;
    void *user;
    pthread_t thread;
    bool has_thread;
    atomic_bool is_done, is_cancelled;
};

/* Whatever `run` uses is its own until the errand is back. */
void brume_errand_start(brume_errand *errand, brume_errand_function *run, void *user);
/* True once for each start, when the work has ended. */
bool brume_errand_comes_back(brume_errand *errand);
/* Cuts it short, and waits. */
void brume_errand_recall(brume_errand *errand);
