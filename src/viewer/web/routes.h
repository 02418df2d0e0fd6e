/* One request of the page's. docs/viewer.md lists the routes. */
#pragma once

#include "viewer/board.h"
#include "viewer/web/upload.h"

#include <microhttpd.h>

typedef struct viewer_request {
    viewer_board *board;
    struct MHD_Connection *connection;
    const struct viewer_route *route;
    char *rest; /* of the path, after the route's own part */
    brume_writer body;
    viewer_upload upload;
    unsigned status; /* these two, once it has an answer */
    struct MHD_Response *response;
} viewer_request;

/* `path` is what follows the token, or null if that is missing. */
viewer_request *viewer_request_begin(viewer_board *board, struct MHD_Connection *connection,
                                     const char *method, const char *path);
void viewer_request_receive(viewer_request *request, brume_bytes part);
/* It may wait a few seconds, for news or for a picture. */
void viewer_request_answer(viewer_request *request);
void viewer_request_end(viewer_request *request);
