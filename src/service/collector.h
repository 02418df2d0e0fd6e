/* Removes the representations that nobody asks for, the worlds that nobody hosts, and then the
 * disposable blobs that nothing names. Any number of processes may do so at once. */
#pragma once

#include "service/state.h"

/* A host announces its world again well within this. */
#define BRUME_WORLD_LIFE_SECONDS 300

/* Sets the service's `collector`. */
bool brume_collector_start(brume_service *service, brume_error *error);
