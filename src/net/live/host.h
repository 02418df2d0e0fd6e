/* The server of a live world. See <brume/net.h>. */
#pragma once

#include "world/world.h"

#include <brume/net.h>

/* Null after a failure. */
brume_host *brume_host_open(brume_context *context, const brume_host_desc *desc,
                            brume_error *error);
void brume_host_close(brume_host *host);
brume_context *brume_host_context(const brume_host *host);
bool brume_host_advance(brume_host *host, double clock_seconds, brume_error *error);
brume_host_info brume_host_measure(const brume_host *host);
