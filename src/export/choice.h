/* What one file shows of each design. */
#pragma once

#include "export/aggregates.h"

/* Zeroed, it leaves the design out. */
typedef struct brume_export_choice {
    const brume_mesh_data *mesh; /* a level, or the design's `morphing` */
    size_t copy_count;           /* the first so many are shown */
    brume_look look;
    double error; /* in the group's units */
} brume_export_choice;

/* Both show all the copies. */
brume_export_choice brume_export_choose_level(const brume_export_design *design,
                                              const brume_export_aggregate *aggregate,
                                              uint32_t level);
brume_export_choice brume_export_choose_morphing(const brume_export_design *design);

uint64_t brume_export_choice_triangles(const brume_export_choice *choice);
/* In the model's units, for the copy that is the furthest off. */
double brume_export_choice_error(const brume_export_choice *choice,
                                 const brume_export_design *design);
