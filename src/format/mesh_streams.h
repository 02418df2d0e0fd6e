/* A model's mesh as streams that compress well, and back to the same bytes. What can be worked out
 * from the rest is left out, or stored as its difference from what was worked out. Any number of
 * meshes may follow each other in one set of streams. */
#pragma once

#include "format/bvol_layout.h"
#include "format/mesh.h"

typedef struct brume_mesh_record {
    brume_hash hash;
    brume_dvec3 origin;
    brume_box bounds;
    uint32_t part_count, vertex_count, triangle_count, cluster_count, cluster_vertex_count;
    uint32_t joint_count, morph_count, influence_count, morph_offset_count, has_extras;
    uint32_t bvh_node_count, bvh_leaf_count, corner_bytes, unused;
} brume_mesh_record;

/* In their stored order. Each row is (name, bytes in an item). docs/formats.md describes them. */
#define BRUME_MESH_STREAMS(ROW)                                                                    \
    ROW(records, sizeof(brume_mesh_record))                                                        \
    ROW(positions, sizeof(brume_vec3))                                                             \
    ROW(vertices, sizeof(brume_vertex))                                                            \
    ROW(vertex_extras, sizeof(brume_vertex_extra))                                                 \
    ROW(influences, sizeof(brume_uvec4))                                                           \
    ROW(joint_bounds, sizeof(brume_box))                                                           \
    ROW(morph_bounds, sizeof(brume_box))                                                           \
    ROW(morph_starts, sizeof(uint32_t))                                                            \
    ROW(morph_offsets, sizeof(brume_morph_offset))                                                 \
    ROW(clusters, sizeof(brume_cluster))                                                           \
    ROW(corners, 1)                                                                                \
    ROW(turns, 1)                                                                                  \
    ROW(entry_codes, sizeof(uint32_t))                                                             \
    ROW(corner_codes, sizeof(uint32_t))                                                            \
    ROW(leaves, sizeof(brume_uvec3))                                                               \
    ROW(node_masks, 2)                                                                             \
    ROW(node_misses, sizeof(brume_bvh_node))

typedef struct brume_mesh_streams {
#define BRUME_MESH_STREAM(name, item_bytes) brume_writer name;
    BRUME_MESH_STREAMS(BRUME_MESH_STREAM)
#undef BRUME_MESH_STREAM
} brume_mesh_streams;

typedef struct brume_mesh_readers {
#define BRUME_MESH_READER(name, item_bytes) brume_field_reader name;
    BRUME_MESH_STREAMS(BRUME_MESH_READER)
#undef BRUME_MESH_READER
} brume_mesh_readers;

/* For a mesh from brume_mesh_encode that has no slots. */
void brume_mesh_streams_add(brume_mesh_streams *streams, const brume_mesh_data *mesh);
void brume_mesh_streams_free(brume_mesh_streams *streams);

brume_mesh_readers brume_mesh_streams_read(const brume_mesh_streams *streams);
/* Appends the next mesh's stored form, which brume_mesh_decode has yet to check. False if the
 * streams do not hold one. */
bool brume_mesh_streams_take(brume_mesh_readers *readers, brume_writer *writer);

/* Null unless there are so many items. The stream's start must be aligned for them. */
static inline const void *brume_take_items(brume_field_reader *reader, uint64_t count,
                                           size_t item_bytes) {
    return brume_take_bytes(reader, count * item_bytes).data;
}
