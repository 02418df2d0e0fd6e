/* What of a grid glows, and in which colours. */
#pragma once

#include "world/grid.h"
#include "world/snapshot.h"

typedef struct brume_fire_look {
    bool is_prepared; /* the rest is valid */
    bool glows;
    brume_channel channel;
    brume_snapshot_glow glow; /* for an intensity of 1, and a scale of 1 */
} brume_fire_look;

/* Checks the descriptor's `fire` members. */
bool brume_fire_check(const brume_volume_desc *desc, brume_error *error);
/* The grid must be ready. Warns if it lacks the fire that was asked for. */
void brume_fire_prepare(const brume_volume_desc *desc, const brume_grid_resource *grid,
                        const brume_log *log, brume_fire_look *look);
brume_vec3 brume_glow_at(const brume_snapshot_glow *glow, double value);
