#include "world/light_groups.h"

#include "world/state.h"

#include <string.h>

static const char *name_of(const brume_light_groups *groups, uint32_t group) {
    static const char *const permanent[BRUME_FIRST_NAMED_GROUP] = {
        [BRUME_GROUP_OF_EMITTERS] = "emitters",
        [BRUME_GROUP_OF_LIGHTS] = "lights",
        [BRUME_GROUP_OF_SKY] = "sky",
    };
    if (group < BRUME_FIRST_NAMED_GROUP)
        return permanent[group];
    return groups->member_counts[group] ? groups->names[group] : NULL;
}

/* It becomes part of a channel's name, where compositing programs take nothing else. */
static bool check_name(const char *name, brume_error *error) {
    const size_t length =
        strspn(name, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_");
    return (length > 0 && length <= BRUME_MAX_LIGHT_GROUP_LENGTH && !name[length]) ||
           brume_fail(error, BRUME_ERROR_ARGUMENT,
                      "light_group \"%.100s\" must be 1 to %d letters, digits or underscores", name,
                      BRUME_MAX_LIGHT_GROUP_LENGTH);
}

/* The group with that name, else one that is empty once `leaving` has left, else BRUME_NONE. */
static uint32_t find_group(const brume_light_groups *groups, const char *name,
                           brume_membership leaving) {
    for (uint32_t group = 0; group < BRUME_MAX_LIGHT_GROUPS; group++) {
        const char *taken = name_of(groups, group);
        if (taken && strcmp(taken, name) == 0)
            return group;
    }
    for (uint32_t group = BRUME_FIRST_NAMED_GROUP; group < BRUME_MAX_LIGHT_GROUPS; group++)
        if (groups->member_counts[group] == (leaving.is_named && leaving.group == group ? 1 : 0))
            return group;
    return BRUME_NONE;
}

void brume_light_group_leave(brume_world *world, brume_membership *membership) {
    if (!membership->is_named)
        return;
    world->light_groups.member_counts[membership->group]--;
    world->changes |= BRUME_CHANGE_ANY;
    *membership = (brume_membership){0};
}

bool brume_light_group_join(brume_world *world, brume_membership *membership, const char *name,
                            brume_error *error) {
    brume_light_groups *groups = &world->light_groups;
    if (!name) {
        brume_light_group_leave(world, membership);
        return true;
    }
    if (!check_name(name, error))
        return false;
    const uint32_t group = find_group(groups, name, *membership);
    if (group == BRUME_NONE)
        return brume_fail(error, BRUME_ERROR_LIMIT,
                          "light_group \"%s\" is past the limit of %d groups", name,
                          BRUME_MAX_LIGHT_GROUPS);
    brume_light_group_leave(world, membership);
    memcpy(groups->names[group], name, strlen(name) + 1);
    groups->member_counts[group]++;
    world->changes |= BRUME_CHANGE_ANY;
    *membership = (brume_membership){.is_named = true, .group = group};
    return true;
}

void brume_light_groups_stage(brume_world *world) {
    for (uint32_t group = 0; group < BRUME_MAX_LIGHT_GROUPS; group++)
        world->stage.snapshot.light_group_names[group] = name_of(&world->light_groups, group);
}
