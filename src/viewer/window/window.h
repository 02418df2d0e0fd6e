/* The window. GLFW needs all of these calls to come from the main thread. */
#pragma once

#include "viewer/board.h"

typedef struct viewer_window viewer_window;

/* Null if there is no display that can show one. */
viewer_window *viewer_window_open(brume_error *error);
/* Until the user closes the window, or something else the board. */
void viewer_window_run(viewer_window *window, viewer_board *board);
void viewer_window_close(viewer_window *window);
