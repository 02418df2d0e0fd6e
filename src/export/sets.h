/* Which draws are simplified together. Unlike a renderer, a file has no source to fall back on, so
 * every draw that can join a group is in one. */
#pragma once

#include "world/slim/describe.h"

typedef void brume_export_set_function(void *user, const brume_draw_set *set);

/* A set's list of draws lasts only for that call. */
void brume_export_visit_sets(const brume_layout *layout, brume_export_set_function *visit,
                             void *user);
