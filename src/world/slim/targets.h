/* The triangle budget: which level each assembly should show. */
#pragma once

#include "world/slim/assembly.h"
#include "world/slim/detail.h"

/* Fills in what the selection needs to know of a new table. */
void brume_targets_rate_levels(brume_aggregate *aggregate);

/* Triangles of sources. */
typedef struct brume_survey_totals {
    uint64_t grouped; /* that have an aggregate, or will have */
    uint64_t entered; /* those of them in view that are drawn because the camera is so near */
} brume_survey_totals;

/* Sets where each stands to the viewer, and its `ideal` level if its aggregate has a table. */
brume_survey_totals brume_targets_survey(const brume_assemblies *assemblies,
                                         const brume_viewer *viewer);

/* Sets the `target` of each: its ideal, or where that would pass `triangle_count` in view, a level
 * that is coarser where it shows least. One whose ideal is its source keeps that, uncounted. */
void brume_targets_choose(const brume_assemblies *assemblies, uint64_t triangle_count);

/* For a level's number, or for either of the other things that it can show. */
static inline uint32_t brume_assembly_triangles(const brume_assembly *assembly, uint8_t shown) {
    if (shown >= BRUME_SHOWS_NOTHING)
        return shown == BRUME_SHOWS_SOURCE ? assembly->source_triangle_count : 0;
    return assembly->aggregate->table.levels[shown].triangle_count;
}
