/* Rays and nearest points against a surface, through Embree. Queries may run on many threads. */
#pragma once

#include "transcode/aggregate/surface.h"
#include "transcode/shared/device.h"

typedef struct brume_tracer brume_tracer;

/* The device and the surface outlive it, and the surface's points and faces stay as they are. */
brume_tracer *brume_tracer_create(brume_ray_device *device, const brume_surface *surface);
void brume_tracer_destroy(brume_tracer *tracer);
const brume_surface *brume_tracer_surface(const brume_tracer *tracer);

/* What someone sees who looks back along a ray from far away. */
typedef enum brume_sight {
    BRUME_SIGHT_BLOCKED,
    BRUME_SIGHT_THROUGH_BACKS, /* only the culled backs of single-sided faces are in the way */
    BRUME_SIGHT_CLEAR,
} brume_sight;

/* Only opaque faces that follow `bone` rigidly are in the way. */
brume_sight brume_tracer_look_out(const brume_tracer *tracer, brume_vec3 origin,
                                  brume_vec3 direction, uint32_t bone);

typedef struct brume_surface_hit {
    uint32_t face; /* or BRUME_NONE */
    brume_vec3 shares;
    float distance;
} brume_surface_hit;

/* The first face within `reach` that is not culled. */
brume_surface_hit brume_tracer_cast(const brume_tracer *tracer, brume_vec3 origin,
                                    brume_vec3 direction, float reach);
/* `guess` is any face. A near one makes the search quicker. */
brume_surface_hit brume_tracer_find_nearest(const brume_tracer *tracer, brume_vec3 point,
                                            uint32_t guess);
