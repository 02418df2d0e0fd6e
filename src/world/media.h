/* The snapshot's media, and the lamps of their fires. */
#pragma once

#include "world/world.h"

/* Lists those that show now, loading their frames. */
bool brume_media_stage(brume_world *world, brume_error *error);
/* Whether they would differ now although the world has not changed. */
bool brume_media_are_stale(const brume_world *world);
/* Makes the staged moment the one that travel is measured from. */
void brume_media_settle(brume_world *world);
