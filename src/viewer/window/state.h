/* The inside of the window. */
#pragma once

#include "viewer/window/overlay.h"
#include "viewer/window/window.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

struct viewer_window {
    GLFWwindow *glfw;
    viewer_board *board;
    viewer_overlay overlay;
    uint64_t news_version, picture_number;
    int size_px[2];
    float point_px;
    double pointer[2];     /* as of the event in hand, in GLFW's screen coordinates */
    double notice_seconds; /* by the clock, when the latest message came */
    bool needs_paint, is_scrubbing;
};

/* Takes the command over. */
void viewer_window_send(const viewer_window *window, json_t *command);
/* Has GLFW's events become commands. */
void viewer_window_listen(viewer_window *window);
