/* Whether a group occludes as one field, or by those of its parts. */
#pragma once

#include "world/slim/assembly.h"

typedef enum brume_field_plan {
    BRUME_PLAN_UNMADE,
    BRUME_PLAN_PARTS,
    BRUME_PLAN_GROUP_FROM_AFAR, /* while it is not drawn from its source */
    BRUME_PLAN_GROUP,
} brume_field_plan;

/* The first call also sets `is_in_group_field` of its draws. The assembly has been located. */
bool brume_plan_wants_group_field(brume_assembly *assembly);
