/* Serves the page, on loopback, to whoever has the token in its URL. */
#pragma once

#include "viewer/board.h"

typedef struct viewer_server viewer_server;

/* A port of 0 becomes a free one. Null if it fails. */
viewer_server *viewer_server_start(viewer_board *board, uint16_t port, brume_error *error);
/* It lives as long as the server. */
const char *viewer_server_url(const viewer_server *server);
/* It closes the board, which ends the requests that wait. */
void viewer_server_stop(viewer_server *server);
