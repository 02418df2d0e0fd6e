#include "format/mesh_streams.h"

#include "format/mesh_storage.h"
#include "format/mesh_streams_bvh.h"
#include "format/mesh_streams_triangles.h"

#include <math.h>

/* The arrays that are stored as they are. Each row is (array, count). */
#define PLAIN_ARRAYS(ROW)                                                                          \
    ROW(positions, mesh->vertex_count)                                                             \
    ROW(vertices, mesh->vertex_count)                                                              \
    ROW(vertex_extras, has_extras ? mesh->vertex_count : 0)                                        \
    ROW(influences, (uint64_t)mesh->vertex_count * mesh->influence_count)                          \
    ROW(joint_bounds, (uint64_t)mesh->joint_count + 1)                                             \
    ROW(morph_bounds, mesh->morph_count)                                                           \
    ROW(morph_starts, mesh->morph_count ? (uint64_t)mesh->vertex_count + 1 : 0)                    \
    ROW(morph_offsets, mesh->morph_offset_count)                                                   \
    ROW(clusters, mesh->cluster_count)

#define SHARED_FIELDS(from)                                                                        \
    .hash = (from)->hash, .origin = (from)->origin, .bounds = (from)->bounds,                      \
    .part_count = (from)->part_count, .vertex_count = (from)->vertex_count,                        \
    .triangle_count = (from)->triangle_count, .cluster_count = (from)->cluster_count,              \
    .cluster_vertex_count = (from)->cluster_vertex_count, .joint_count = (from)->joint_count,      \
    .morph_count = (from)->morph_count, .influence_count = (from)->influence_count,                \
    .morph_offset_count = (from)->morph_offset_count, .bvh_node_count = (from)->bvh_node_count,    \
    .bvh_leaf_count = (from)->bvh_leaf_count

void brume_mesh_streams_add(brume_mesh_streams *streams, const brume_mesh_data *mesh) {
#define ADD_ARRAY(array, count)                                                                    \
    brume_write_bytes(&streams->array, mesh->array, (count) * sizeof *mesh->array);

    const bool has_extras = mesh->vertex_extras != NULL;
    PLAIN_ARRAYS(ADD_ARRAY)
    const size_t corners_start = streams->corners.count;
    brume_mesh_streams_add_triangles(streams, mesh);
    brume_mesh_streams_add_bvh(streams, mesh);
    const brume_mesh_record record = {SHARED_FIELDS(mesh), .has_extras = has_extras,
                                      .corner_bytes = streams->corners.count - corners_start};
    brume_write_bytes(&streams->records, &record, sizeof record);
}

void brume_mesh_streams_free(brume_mesh_streams *streams) {
#define FREE_STREAM(name, item_bytes) free(streams->name.items);
    BRUME_MESH_STREAMS(FREE_STREAM)
    *streams = (brume_mesh_streams){0};
}

brume_mesh_readers brume_mesh_streams_read(const brume_mesh_streams *streams) {
#define OPEN_STREAM(name, item_bytes) .name.rest = brume_writer_bytes(&streams->name),
    return (brume_mesh_readers){BRUME_MESH_STREAMS(OPEN_STREAM)};
}

static bool take_plain_arrays(brume_mesh_readers *readers, bool has_extras, brume_mesh_data *mesh) {
#define TAKE_ARRAY(array, count)                                                                   \
    mesh->array = brume_take_items(&readers->array, (count), sizeof *mesh->array);                 \
    if (readers->array.failed)                                                                     \
        return false;

    if (mesh->influence_count > 8 || mesh->triangle_count > BRUME_MESH_MAX_TRIANGLES)
        return false;
    PLAIN_ARRAYS(TAKE_ARRAY)
    return true;
}

/* Fitting boxes to wild ones would convert numbers that have no integer. */
static bool positions_are_tame(const brume_mesh_data *mesh) {
    bool tame = true;
    for (uint32_t vertex = 0; vertex < mesh->vertex_count; vertex++)
        for (int axis = 0; axis < 3; axis++)
            tame &= fabsf(mesh->positions[vertex].raw[axis]) <= BRUME_MESH_MAX_COORDINATE;
    return tame;
}

bool brume_mesh_streams_take(brume_mesh_readers *readers, brume_writer *writer) {
    const brume_mesh_record *record = brume_take_items(&readers->records, 1, sizeof *record);
    if (!record)
        return false;
    brume_mesh_data mesh = {SHARED_FIELDS(record)};
    const bool taken = take_plain_arrays(readers, record->has_extras, &mesh) &&
                       positions_are_tame(&mesh) &&
                       brume_mesh_streams_take_triangles(readers, record->corner_bytes, &mesh) &&
                       brume_mesh_streams_take_bvh(readers, &mesh);
    if (taken)
        brume_mesh_write(&mesh, writer);
    free((void *)mesh.triangles);
    free((void *)mesh.cluster_vertices);
    free((void *)mesh.cluster_triangles);
    free((void *)mesh.bvh_nodes);
    free((void *)mesh.bvh_leaves);
    return taken;
}
