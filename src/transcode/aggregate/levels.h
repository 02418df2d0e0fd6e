/* From a group's visible surface to its levels of detail. */
#pragma once

#include "base/log.h"
#include "format/aggregate.h"
#include "transcode/aggregate/tracer.h"

typedef struct brume_levels {
    brume_aggregate_table table;
    brume_writer meshes[BRUME_AGGREGATE_MAX_LEVELS];
} brume_levels;

typedef struct brume_levels_desc {
    const brume_surface *source;
    brume_ray_device *device;
    uint32_t triangle_count; /* as in brume_aggregate_settings */
    const brume_log *log;
} brume_levels_desc;

/* Adds to levels that are empty. Free them either way. */
bool brume_levels_build(const brume_levels_desc *desc, brume_levels *levels, brume_error *error);
void brume_levels_free(brume_levels *levels);
