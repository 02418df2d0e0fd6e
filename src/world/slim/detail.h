/* Levels of detail: decides, before each snapshot, what every group shows. */
#pragma once

#include "world/slim/aggregates.h"
#include "world/world.h"

typedef BRUME_ARRAY(brume_assembly *) brume_assemblies;

/* When an owner of groups was edited, in snapshots. Zeroed, it never was. */
typedef struct brume_edits {
    uint64_t recent_until, restless_until;
} brume_edits;

/* Zeroed, it is empty. */
typedef struct brume_detail {
    brume_assemblies assemblies;
    brume_aggregates aggregates;
    bool has_ended_some; /* of the assemblies, which are still listed */

    /* See grouping.h. */
    uint64_t snapshot_count, next_grouping;
    uint64_t source_triangle_count; /* of all that is shown */
    bool is_automatic;              /* unmarked parts get groups too */
    brume_edits cell_edits;

    uint64_t selected_triangle_count;
    double selection_seconds;
    size_t awaited_count; /* of the replicas that have nothing to show yet */
    bool has_warned;
} brume_detail;

/* Brings the list of assemblies up to date. Unless grouping `is_on`, it adds none. */
void brume_detail_regroup(brume_world *world, bool is_on);
/* Adds to the world's changes what the snapshot has to redo. */
void brume_detail_update(brume_world *world);
/* Once the instances are gone. */
void brume_detail_free(brume_detail *detail);
