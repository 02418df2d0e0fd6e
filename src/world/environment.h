/* What lies beyond everything: a sky resource, a uniform colour, or the atmosphere. */
#pragma once

#include "world/light_groups.h"
#include "world/resource.h"

typedef struct brume_environment {
    bool is_given;
    brume_environment_desc desc;
    brume_sky_resource *sky;
    brume_membership membership;
} brume_environment;

/* Sets the snapshot's sky, once its lights are in place. It may add a sun to them. */
void brume_environment_stage(brume_world *world);
void brume_environment_free(brume_world *world);
