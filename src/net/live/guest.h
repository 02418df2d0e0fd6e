/* A client of a live world. See <brume/net.h>. */
#pragma once

#include "world/world.h"

#include <brume/net.h>

/* Null after a failure. */
brume_guest *brume_guest_open(brume_context *context, const brume_guest_desc *desc,
                              brume_error *error);
void brume_guest_close(brume_guest *guest);
brume_context *brume_guest_context(const brume_guest *guest);
bool brume_guest_advance(brume_guest *guest, double clock_seconds, brume_camera camera,
                         brume_error *error);
/* There are at most BRUME_MAX_OWN_LABELS, and none is null. */
void brume_guest_own(brume_guest *guest, const char *const *labels, size_t count);
brume_guest_info brume_guest_measure(const brume_guest *guest);
brume_replica_info brume_guest_measure_replica(const brume_guest *guest, uint32_t index);
