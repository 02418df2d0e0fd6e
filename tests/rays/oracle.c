#include "oracle.h"

#include "mesh/shapes.h"
#include "render/shared/convert.h"

#include <string.h>

#if __has_include(<embree4/rtcore.h>)
#include <embree4/rtcore.h>
#else
#include <embree3/rtcore.h>
#endif

static brume_dvec3 pose_vertex(const brume_mesh_data *mesh, const brume_pose *pose,
                               uint32_t index) {
    brume_vec3 point = mesh->positions[index];
    if (!pose)
        return widen_point(point);
    for (uint32_t i = mesh->morph_starts[index]; i < mesh->morph_starts[index + 1]; i++) {
        const brume_morph_offset *offset = &mesh->morph_offsets[i];
        point = glms_vec3_muladds(offset->position, pose->morph_weights[offset->target], point);
    }
    brume_dvec3 sum = {0};
    for (uint32_t i = 0; i < mesh->influence_count; i++) {
        const uint32_t influence = mesh->influences[index * mesh->influence_count + i];
        const brume_matrix *joint = &pose->mesh_from_bind[influence & UINT16_MAX];
        for (int axis = 0; axis < 3; axis++)
            sum.raw[axis] += (double)(influence >> 16) / BRUME_FULL_WEIGHT *
                             glms_vec4_dot(joint->rows[axis], glms_vec4(point, 1));
    }
    return sum;
}

static void add_placement(RTCDevice device, RTCScene scene, const brume_snapshot *snapshot,
                          uint32_t index, brume_dvec3 eye) {
    const brume_placement *placement = &snapshot->placements[index];
    const brume_mesh_data *mesh = snapshot->meshes[placement->mesh].data;
    const brume_pose *pose =
        placement->pose == BRUME_NONE ? NULL : &snapshot->poses[placement->pose];
    RTCGeometry geometry = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_TRIANGLE);
    brume_vec3 *points = rtcSetNewGeometryBuffer(
        geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3, sizeof *points, mesh->vertex_count);
    brume_uvec4 *triangles =
        rtcSetNewGeometryBuffer(geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3,
                                sizeof *triangles, mesh->triangle_count);
    for (uint32_t i = 0; i < mesh->vertex_count; i++)
        points[i] = brume_vec3_from(brume_dvec3_subtract(
            brume_affine_point(&placement->world_from_mesh, pose_vertex(mesh, pose, i)), eye));
    memcpy(triangles, mesh->triangles, mesh->triangle_count * sizeof *triangles);
    rtcCommitGeometry(geometry);
    rtcAttachGeometryByID(scene, geometry, index);
    rtcReleaseGeometry(geometry);
}

static test_hit trace(RTCScene scene, test_ray ray) {
    struct RTCRayHit query = {
        .ray = {.org_x = ray.origin.x,
                .org_y = ray.origin.y,
                .org_z = ray.origin.z,
                .dir_x = ray.direction.x,
                .dir_y = ray.direction.y,
                .dir_z = ray.direction.z,
                .tfar = INFINITY,
                .mask = UINT32_MAX},
        .hit = {.geomID = BRUME_NONE, .primID = BRUME_NONE},
    };
#if RTC_VERSION_MAJOR >= 4
    rtcIntersect1(scene, &query, NULL);
#else
    struct RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    rtcIntersect1(scene, &context, &query);
#endif
    return (test_hit){query.ray.tfar,
                      query.hit.geomID,
                      query.hit.primID,
                      {(uint16_t)(query.hit.u * UINT16_MAX), (uint16_t)(query.hit.v * UINT16_MAX)}};
}

void oracle_trace(const brume_snapshot *snapshot, brume_dvec3 eye, const test_ray *rays,
                  size_t count, test_hit *hits) {
    RTCDevice device = rtcNewDevice("threads=1");
    RTCScene scene = rtcNewScene(device);
    rtcSetSceneFlags(scene, RTC_SCENE_FLAG_ROBUST);
    for (uint32_t i = 0; i < snapshot->placement_count; i++)
        add_placement(device, scene, snapshot, i, eye);
    rtcCommitScene(scene);
    for (size_t i = 0; i < count; i++)
        hits[i] = trace(scene, rays[i]);
    rtcReleaseScene(scene);
    rtcReleaseDevice(device);
}
