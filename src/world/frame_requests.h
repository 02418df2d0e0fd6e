/* One round of the frame stream: what the volumes show now, and what they will show next. */
#pragma once

#include "world/showing.h"

/* Fills the showings' `slots`. For a live viewer those are all in memory, and a playhead moves to
 * the frame that stands in for its own; it then gives false. */
bool brume_frames_request(brume_world *world, brume_showings *showings, uint64_t budget_bytes);
