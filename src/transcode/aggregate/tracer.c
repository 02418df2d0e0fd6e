#include "transcode/aggregate/tracer.h"

#include "transcode/shared/embree.h"

struct brume_tracer {
    const brume_surface *surface;
    RTCScene scene;
};

typedef struct sight_query {
    brume_ray_context context; /* first, for the filter is handed a pointer to it */
    uint32_t bone;
    bool passed_back;
} sight_query;

/* Positive where the ray meets the face's back. */
static float find_facing(const struct RTCFilterFunctionNArguments *arguments) {
    const struct RTCRay *ray = (const struct RTCRay *)arguments->ray;
    const struct RTCHit *hit = (const struct RTCHit *)arguments->hit;
    return ray->dir_x * hit->Ng_x + ray->dir_y * hit->Ng_y + ray->dir_z * hit->Ng_z;
}

static const brume_palette_slot *find_slot(const struct RTCFilterFunctionNArguments *arguments) {
    const brume_tracer *tracer = arguments->geometryUserPtr;
    return brume_face_slot(tracer->surface, ((const struct RTCHit *)arguments->hit)->primID);
}

static void filter_occluders(const struct RTCFilterFunctionNArguments *arguments) {
    sight_query *query = (sight_query *)arguments->context;
    const brume_palette_slot *slot = find_slot(arguments);
    if (slot->bone != query->bone || slot->is_skinned ||
        slot->state & (BRUME_STATE_MASKED | BRUME_STATE_SEE_THROUGH)) {
        *arguments->valid = 0;
    } else if (!(slot->state & BRUME_STATE_DOUBLE_SIDED) && find_facing(arguments) < 0) {
        query->passed_back = true;
        *arguments->valid = 0;
    }
}

static void filter_backs(const struct RTCFilterFunctionNArguments *arguments) {
    if (!(find_slot(arguments)->state & BRUME_STATE_DOUBLE_SIDED) && find_facing(arguments) > 0)
        *arguments->valid = 0;
}

brume_tracer *brume_tracer_create(brume_ray_device *device, const brume_surface *surface) {
    brume_tracer *tracer = brume_allocate(1, sizeof *tracer);
    *tracer = (brume_tracer){surface, rtcNewScene(device->embree)};
    RTCGeometry geometry = rtcNewGeometry(device->embree, RTC_GEOMETRY_TYPE_TRIANGLE);
    memcpy(rtcSetNewGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3,
                                   sizeof(brume_vec3), surface->points.count),
           surface->points.items, surface->points.count * sizeof(brume_vec3));
    uint32_t *corners =
        rtcSetNewGeometryBuffer(geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3,
                                sizeof(brume_uvec3), surface->faces.count);
    for (size_t corner = 0; corner < 3 * surface->faces.count; corner++)
        corners[corner] = brume_face_point(surface, corner / 3, corner % 3);
    rtcSetGeometryUserData(geometry, tracer);
    rtcSetGeometryOccludedFilterFunction(geometry, filter_occluders);
    rtcSetGeometryIntersectFilterFunction(geometry, filter_backs);
    rtcCommitGeometry(geometry);
    rtcAttachGeometry(tracer->scene, geometry);
    rtcReleaseGeometry(geometry);
    rtcSetSceneFlags(tracer->scene, RTC_SCENE_FLAG_ROBUST);
    rtcCommitScene(tracer->scene);
    return tracer;
}

void brume_tracer_destroy(brume_tracer *tracer) {
    rtcReleaseScene(tracer->scene);
    free(tracer);
}

const brume_surface *brume_tracer_surface(const brume_tracer *tracer) {
    return tracer->surface;
}

brume_sight brume_tracer_look_out(const brume_tracer *tracer, brume_vec3 origin,
                                  brume_vec3 direction, uint32_t bone) {
    struct RTCRay ray = brume_ray_make(origin, direction, INFINITY);
    sight_query query = {.bone = bone};
    BRUME_INIT_RAY_CONTEXT(&query.context);
#if RTC_VERSION_MAJOR >= 4
    struct RTCOccludedArguments arguments;
    rtcInitOccludedArguments(&arguments);
    arguments.context = &query.context;
    rtcOccluded1(tracer->scene, &ray, &arguments);
#else
    rtcOccluded1(tracer->scene, &query.context, &ray);
#endif
    if (ray.tfar < 0)
        return BRUME_SIGHT_BLOCKED;
    return query.passed_back ? BRUME_SIGHT_THROUGH_BACKS : BRUME_SIGHT_CLEAR;
}

brume_surface_hit brume_tracer_cast(const brume_tracer *tracer, brume_vec3 origin,
                                    brume_vec3 direction, float reach) {
    const struct RTCRayHit query =
        brume_ray_cast(tracer->scene, brume_ray_make(origin, direction, reach));
    return (brume_surface_hit){query.hit.primID,
                               {{1 - query.hit.u - query.hit.v, query.hit.u, query.hit.v}},
                               query.ray.tfar};
}

typedef struct nearest_query {
    const brume_surface *surface;
    brume_vec3 point;
    brume_surface_hit hit;
} nearest_query;

/* Whether the triangle's box is within the distance. Embree tests only the boxes of whole leaves.
 */
static bool may_be_within(brume_triangle triangle, brume_vec3 point, float distance) {
    const brume_vec3 *corners = triangle.corners;
    const brume_vec3 min = glms_vec3_minv(corners[0], glms_vec3_minv(corners[1], corners[2]));
    const brume_vec3 max = glms_vec3_maxv(corners[0], glms_vec3_maxv(corners[1], corners[2]));
    return glms_vec3_distance2(glms_vec3_minv(glms_vec3_maxv(point, min), max), point) <
           distance * distance;
}

static bool try_face(nearest_query *query, uint32_t face) {
    const brume_triangle triangle = brume_face_triangle(query->surface, face);
    if (!may_be_within(triangle, query->point, query->hit.distance))
        return false;
    const brume_vec3 shares = brume_triangle_nearest(triangle, query->point);
    const float distance = glms_vec3_distance(brume_triangle_point(triangle, shares), query->point);
    if (!(distance < query->hit.distance))
        return false;
    query->hit = (brume_surface_hit){face, shares, distance};
    return true;
}

static bool visit_face(struct RTCPointQueryFunctionArguments *arguments) {
    nearest_query *query = arguments->userPtr;
    if (!try_face(query, arguments->primID))
        return false;
    arguments->query->radius = query->hit.distance;
    return true;
}

brume_surface_hit brume_tracer_find_nearest(const brume_tracer *tracer, brume_vec3 point,
                                            uint32_t guess) {
    nearest_query query = {tracer->surface, point, {.face = guess, .distance = INFINITY}};
    try_face(&query, guess);
    struct RTCPointQuery sphere = {point.x, point.y, point.z, .radius = query.hit.distance};
    struct RTCPointQueryContext context;
    rtcInitPointQueryContext(&context);
    rtcPointQuery(tracer->scene, &sphere, &context, visit_face, &query);
    return query.hit;
}
