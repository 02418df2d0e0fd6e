/* The threads that take jobs from the queue, and decide which failures get another try. */
#pragma once

#include "service/state.h"

/* Sets the service's `workers`, even if it fails. */
bool brume_workers_start(brume_service *service, brume_error *error);
/* Running jobs go back to the queue. Null is harmless. */
void brume_workers_stop(struct brume_workers *workers);
