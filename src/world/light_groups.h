/* The names of the light groups. A group keeps its index for as long as anything names it. */
#pragma once

#include "world/world.h"

/* Zeroed, it holds only the groups that always exist. */
typedef struct brume_light_groups {
    char names[BRUME_MAX_LIGHT_GROUPS][BRUME_MAX_LIGHT_GROUP_LENGTH + 1];
    size_t member_counts[BRUME_MAX_LIGHT_GROUPS];
} brume_light_groups;

/* An object's place in a group. Zeroed, it has named none. */
typedef struct brume_membership {
    bool is_named;
    uint32_t group;
} brume_membership;

/* Moves to the group `name`, which may be null. If it fails, nothing has changed. */
bool brume_light_group_join(brume_world *world, brume_membership *membership, const char *name,
                            brume_error *error);
void brume_light_group_leave(brume_world *world, brume_membership *membership);

static inline uint32_t brume_light_group_or(brume_membership membership, uint32_t fallback) {
    return membership.is_named ? membership.group : fallback;
}

/* Sets the snapshot's names. */
void brume_light_groups_stage(brume_world *world);
