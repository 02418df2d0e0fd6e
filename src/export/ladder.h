/* A model's levels, from those of its designs. Each has about half the triangles of the one before,
 * taken from the designs where the error stays the least. */
#pragma once

#include "export/choice.h"

/* Each level has a choice for each design. The caller frees those, and the items. */
typedef BRUME_ARRAY(brume_export_choice *) brume_export_levels;

/* `aggregates` has one for each design. */
brume_export_levels brume_export_ladder(const brume_export_designs *designs,
                                        const brume_export_aggregate *aggregates);
