/* A group that a program makes: the common root of some instances. */
#pragma once

#include "world/instance.h"

struct brume_group_object {
    brume_object object;
    brume_group_desc desc;
    brume_instance_list members; /* they keep it alive */
    brume_assembly *assembly;    /* may be null */
    brume_edits edits;
    brume_floater *floater;
};

/* Moves the instance from its group to `group`. Either may be null. */
void brume_group_admit(brume_world *world, brume_group_object *group,
                       brume_instance_object *instance);
/* Has the next snapshot place its members again. */
void brume_group_note_move(brume_world *world, brume_group_object *group);
/* For a group that floats. */
void brume_group_widen_hull(brume_group_object *group, const brume_instance_object *member);
/* Whether keyframes or waves drive it. */
bool brume_group_is_tracked(const brume_group_object *group);
brume_affine brume_group_world_from_group(const brume_group_object *group, double seconds);
