/* Connections, and the bodies of requests. Each connection has a thread, so a route may wait for
 * the disk or for another server. */
#pragma once

#include "service/state.h"

/* Sets the service's `server`, even if it fails. */
bool brume_server_start(brume_service *service, brume_error *error);
uint16_t brume_server_port(const struct brume_server *server);
/* Gives requests a few seconds to end. Null is harmless. */
void brume_server_stop(struct brume_server *server);
