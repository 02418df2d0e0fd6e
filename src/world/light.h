/* The lights that a program adds. */
#pragma once

#include "world/light_groups.h"
#include "world/resource.h"

#define BRUME_SUN_DEGREES 0.53

typedef struct brume_light_object {
    brume_object object;
    brume_light_desc desc;             /* with its defaults; it owns `only_instances` */
    brume_texture_resource *projector; /* may be null */
    uint64_t snapshot_id;
    brume_membership membership;
} brume_light_object;
