/* Lights: those that a program adds, and those that come with models. */
#pragma once

#include "world/world.h"

#define BRUME_SUN_LUX 100000
#define BRUME_SUN_DEGREES 0.53

/* Lists the lights that shine now in the snapshot. */
void brume_lights_stage(brume_world *world);
