/* A room with a door to a yard. Like a stage, it has no wall towards the camera. */
#pragma once

#include <brume/brume.h>

/* Gives the lamp that hangs from its ceiling. */
brume_light room_build(brume_context *context);
void room_swing_lamp(brume_context *context, brume_light lamp, double seconds);
