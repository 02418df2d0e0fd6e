/* Shares a number of triangles out among designs, so that the error, summed over the surface of all
 * their copies, is the least. */
#pragma once

#include "export/aggregates.h"

typedef struct brume_export_share {
    uint32_t triangle_count; /* of each copy */
    size_t copy_count;       /* fewer than all if there is not even one triangle for each */
    bool keeps_morphs;
} brume_export_share;

/* Gives one for each design, for the caller to free. `aggregates` has one for each too, whose table
 * gives its curve of error; a design that has no rival needs no levels there. */
brume_export_share *brume_export_share_out(const brume_export_designs *designs,
                                           const brume_export_aggregate *aggregates,
                                           uint64_t triangle_count);
