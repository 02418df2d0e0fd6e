/* Fog: uniform, thinning with height, or confined to a box. */
#pragma once

#include "world/object.h"

typedef struct brume_fog_object {
    brume_object object;
    brume_fog_desc desc; /* with its defaults */
} brume_fog_object;

/* Lists the fogs that have any density now in the snapshot. */
void brume_fogs_stage(brume_world *world);
