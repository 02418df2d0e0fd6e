/* Whether a group occludes as one field, or by those of its parts. */
#pragma once

#include "world/slim/assembly.h"
#include "world/slim/sight.h"

typedef enum brume_field_plan {
    BRUME_PLAN_UNMADE,
    BRUME_PLAN_PARTS,
    BRUME_PLAN_GROUP_FROM_AFAR, /* its parts' fields are finer, so they serve near by */
} brume_field_plan;

/* True if it then wants other occluders. */
bool brume_plan_follow_eye(brume_assembly *assembly, const brume_sight *sight);

/* The first call also sets `is_in_group_field` of its draws. The assembly has been located. */
bool brume_plan_wants_group_field(brume_assembly *assembly);
