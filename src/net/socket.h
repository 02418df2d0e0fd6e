/* Sockets by the name of a host, for either version of IP. None blocks, or passes to a child. */
#pragma once

#include "base/error.h"

#include <stdint.h>
#include <sys/socket.h>

/* `type` is SOCK_STREAM, which then listens, or SOCK_DGRAM. A port of 0 becomes a free one. */
bool brume_socket_bind(const char *host, int type, uint16_t *port, int *result, brume_error *error);
/* For datagrams to and from that place only. */
bool brume_socket_connect(const char *host, uint16_t port, int *result, brume_error *error);
