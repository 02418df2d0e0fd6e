/* Which of a world's parts form groups. What is in none is always drawn from its source. */
#pragma once

#include "world/instance.h"

/* For a change to what the instance draws, or to where it stands in its group. It ends the
 * assemblies that the instance has parts in. */
void brume_grouping_note_edit(brume_world *world, brume_instance_object *instance);
/* For a change of its own transform, which is an edit if it is a fixed part of a larger group. */
void brume_grouping_note_move(brume_world *world, brume_instance_object *instance);

/* Ends the assemblies that no longer fit their materials. */
void brume_grouping_follow_materials(brume_world *world);
/* Makes assemblies of all that has none, unless it keeps being edited. */
void brume_grouping_update(brume_world *world);
