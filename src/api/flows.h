/* Between the world, which knows what its fluids are due, and the device that simulates them. */
#pragma once

#include "api/context.h"

/* Sets the viewer, and brings the fluids to the world's time, or nearer to it if that is live. If
 * it waits, so does this for the summaries; otherwise those are from the call before. */
bool brume_advance_flows(brume_context *context, brume_viewer viewer, bool serialize);
