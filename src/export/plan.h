/* Decides what each file will show, and gets the meshes for it. */
#pragma once

#include "export/ladder.h"

typedef struct brume_export_plan {
    brume_export_levels levels;
    /* What the choices point into: for each design, its own levels, and one made to measure. */
    brume_export_aggregate *stock, *tailored;
    size_t design_count;
} brume_export_plan;

/* One level of at most `triangle_count`, or all the levels for 0. Free the plan either way. */
bool brume_export_plan_make(const brume_export_designs *designs,
                            const brume_export_supplier *supplier, uint64_t triangle_count,
                            brume_export_plan *plan, brume_error *error);
void brume_export_plan_free(brume_export_plan *plan);
