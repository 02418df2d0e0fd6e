/* Threads that turn the board's pictures into JPEGs, while the next are drawn and the last sent. */
#pragma once

#include "viewer/board.h"

typedef struct viewer_encoders viewer_encoders;

/* Null if the system has no thread for them. */
viewer_encoders *viewer_encoders_start(viewer_board *board);
/* The board must be closed. Null is harmless. */
void viewer_encoders_stop(viewer_encoders *encoders);
