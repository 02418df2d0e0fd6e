/* The snapshot's lights: those that a program adds, and those that come with models. */
#pragma once

#include "world/stage.h"

/* Lists the lights that shine now, once the placements and the materials are listed. */
void brume_lighting_stage(brume_world *world);

/* Lists one more, unless it is off. Its `direction` and `up` may be any vectors. */
void brume_lighting_add(brume_stage *stage, brume_snapshot_light light);

/* As it is staged: it shines along its -Z, with its +Y up. */
brume_affine brume_light_pose(brume_dvec3 position, brume_dvec3 direction, brume_dvec3 up);
