/* What differs between Embree 3 and 4, for the files that call it. */
#pragma once

#include "base/shared_types.h"
#include "transcode/shared/device.h"

#if __has_include(<embree4/rtcore.h>)
#include <embree4/rtcore.h>
typedef struct RTCRayQueryContext brume_ray_context;
#define BRUME_INIT_RAY_CONTEXT rtcInitRayQueryContext
#else
#include <embree3/rtcore.h>
typedef struct RTCIntersectContext brume_ray_context;
#define BRUME_INIT_RAY_CONTEXT rtcInitIntersectContext
#endif

struct brume_ray_device {
    RTCDevice embree;
};

static inline struct RTCRay brume_ray_make(brume_vec3 origin, brume_vec3 direction, float reach) {
    return (struct RTCRay){.org_x = origin.x,
                           .org_y = origin.y,
                           .org_z = origin.z,
                           .dir_x = direction.x,
                           .dir_y = direction.y,
                           .dir_z = direction.z,
                           .tfar = reach,
                           .mask = UINT32_MAX};
}

/* The first hit. Its primID is BRUME_NONE if there is none. */
static inline struct RTCRayHit brume_ray_cast(RTCScene scene, struct RTCRay ray) {
    struct RTCRayHit query = {.ray = ray, .hit = {.geomID = BRUME_NONE, .primID = BRUME_NONE}};
#if RTC_VERSION_MAJOR >= 4
    rtcIntersect1(scene, &query, NULL);
#else
    brume_ray_context context;
    BRUME_INIT_RAY_CONTEXT(&context);
    rtcIntersect1(scene, &context, &query);
#endif
    return query;
}
