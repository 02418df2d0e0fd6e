/* Which lights get which maps of the volumes, and how fine each should be. */
#pragma once

#include "render/volume/shadow_fit.h"

enum {
    BRUME_MAX_VOLUME_MAPS = 2048
};

typedef struct brume_planned_map {
    brume_shadow_fit fit;
    double useful_side; /* more texels would add nothing that shows */
    double voxel_m;     /* the finest */
    uint32_t first_entry, entry_count;
} brume_planned_map;

typedef struct brume_shadow_plan {
    BRUME_ARRAY(brume_planned_map) maps;
    brume_volume_entries entries;
    bool overflowed; /* some lights got no map */
} brume_shadow_plan;

/* Also sets each light's maps and the volumes that it touches. The caller frees both arrays. */
brume_shadow_plan brume_plan_volume_shadows(const brume_frame *frame, brume_frame_lights *lights,
                                            const brume_volume_extent *extents,
                                            size_t extent_count);
