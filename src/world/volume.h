/* A grid that stands in the scene. */
#pragma once

#include "world/fire.h"
#include "world/fluid/flow.h"
#include "world/grid.h"

/* Where a volume stood, and how far it had played, in one snapshot. */
typedef struct brume_volume_moment {
    bool is_known;
    brume_affine world_from_grid;
    double frame; /* with the share of the next one that was blended in */
} brume_volume_moment;

typedef struct brume_volume_object {
    brume_object object;
    /* With its defaults, but for those that depend on the grid. It owns `fire_ramp`. */
    brume_volume_desc desc;
    brume_grid_resource *grid;
    brume_fire_look fire;
    brume_flow flow; /* if the grid is a fluid */
    uint64_t first_lamp_id;
    uint32_t mip;                      /* that its distance asks for */
    brume_volume_moment staged, drawn; /* in the latest snapshot, and in the one before */
} brume_volume_object;

bool brume_volume_is_shown(const brume_volume_object *volume);
/* Whether the descriptor or a track gives a field whose default depends on the grid. */
bool brume_volume_is_given(const brume_volume_object *volume, brume_field field);
brume_volume_desc brume_volume_desc_at(const brume_volume_object *volume, double seconds);
/* These two need the grid to be ready. */
brume_affine brume_volume_world_from_grid(const brume_volume_object *volume, double seconds);
double brume_volume_end_seconds(const brume_volume_object *volume);
