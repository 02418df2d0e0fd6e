#include "format/mesh_storage.h"

#include "format/bvh.h"

typedef struct mesh_header {
    brume_hash hash;
    brume_dvec3 origin;
    brume_box bounds;
    uint32_t part_count, joint_count, influence_count, has_extras;
} mesh_header;

static size_t count_morph_starts(const brume_mesh_data *mesh) {
    return mesh->morph_count ? (size_t)mesh->vertex_count + 1 : 0;
}

#define WRITE(array, count) brume_write_array(writer, mesh->array, (count), sizeof *mesh->array)

void brume_mesh_write(const brume_mesh_data *mesh, brume_writer *writer) {
    const mesh_header header = {
        .hash = mesh->hash,
        .origin = mesh->origin,
        .bounds = mesh->bounds,
        .part_count = mesh->part_count,
        .joint_count = mesh->joint_count,
        .influence_count = mesh->influence_count,
        .has_extras = mesh->vertex_extras != NULL,
    };
    brume_write_array(writer, &header, 1, sizeof header);
    WRITE(positions, mesh->vertex_count);
    WRITE(vertices, mesh->vertex_count);
    WRITE(vertex_extras, header.has_extras ? mesh->vertex_count : 0);
    WRITE(triangles, mesh->triangle_count);
    WRITE(clusters, mesh->cluster_count);
    WRITE(cluster_vertices, mesh->cluster_vertex_count);
    WRITE(cluster_triangles, mesh->triangle_count);
    WRITE(influences, (size_t)mesh->vertex_count * mesh->influence_count);
    WRITE(joint_bounds, (size_t)mesh->joint_count + 1);
    WRITE(morph_bounds, mesh->morph_count);
    WRITE(morph_starts, count_morph_starts(mesh));
    WRITE(morph_offsets, mesh->morph_offset_count);
    WRITE(bvh_nodes, mesh->bvh_node_count);
    WRITE(bvh_leaves, mesh->bvh_leaf_count);
}

void brume_mesh_write_hashed(const brume_mesh_data *mesh, brume_writer *writer) {
    const size_t start = writer->count;
    brume_mesh_write(mesh, writer);
    brume_reader written = {.bytes = {writer->items + start, writer->count - start}};
    mesh_header *header = (mesh_header *)brume_read_exactly(&written, sizeof *header, 1);
    header->hash = brume_hash_bytes(written.bytes);
}

#define READ(array, count) mesh->array = brume_read_array(reader, sizeof *mesh->array, &mesh->count)
#define READ_EXACTLY(array, count)                                                                 \
    mesh->array = brume_read_exactly(reader, sizeof *mesh->array, (count))

static bool read_arrays(brume_reader *reader, brume_mesh_data *mesh) {
    const mesh_header *header = brume_read_exactly(reader, sizeof *header, 1);
    if (!header)
        return false;
    *mesh = (brume_mesh_data){
        .hash = header->hash,
        .origin = header->origin,
        .bounds = header->bounds,
        .part_count = header->part_count,
        .joint_count = header->joint_count,
        .influence_count = header->influence_count,
    };
    READ(positions, vertex_count);
    READ_EXACTLY(vertices, mesh->vertex_count);
    READ_EXACTLY(vertex_extras, header->has_extras ? mesh->vertex_count : 0);
    READ(triangles, triangle_count);
    READ(clusters, cluster_count);
    READ(cluster_vertices, cluster_vertex_count);
    READ_EXACTLY(cluster_triangles, mesh->triangle_count);
    READ_EXACTLY(influences, (size_t)mesh->vertex_count * mesh->influence_count);
    READ_EXACTLY(joint_bounds, (size_t)mesh->joint_count + 1);
    READ(morph_bounds, morph_count);
    READ_EXACTLY(morph_starts, count_morph_starts(mesh));
    READ(morph_offsets, morph_offset_count);
    READ(bvh_nodes, bvh_node_count);
    READ(bvh_leaves, bvh_leaf_count);
    return !reader->failed;
}

static bool cluster_is_valid(const brume_mesh_data *mesh, const brume_cluster *cluster) {
    if (cluster->part >= mesh->part_count || cluster->triangle_count > BRUME_CLUSTER_SIZE ||
        cluster->vertex_count > BRUME_CLUSTER_SIZE ||
        (size_t)cluster->first_triangle + cluster->triangle_count > mesh->triangle_count ||
        (size_t)cluster->first_vertex + cluster->vertex_count > mesh->cluster_vertex_count)
        return false;
    bool valid = true;
    for (uint32_t i = 0; i < cluster->triangle_count; i++) {
        const uint32_t corners = mesh->cluster_triangles[cluster->first_triangle + i];
        for (int corner = 0; corner < 3; corner++)
            valid &= (corners >> 8 * corner & UINT8_MAX) < cluster->vertex_count;
    }
    return valid;
}

static bool triangles_are_valid(const brume_mesh_data *mesh) {
    bool valid = true;
    for (uint32_t i = 0; i < mesh->triangle_count; i++) {
        const brume_uvec4 triangle = mesh->triangles[i];
        valid &= triangle.x < mesh->vertex_count && triangle.y < mesh->vertex_count &&
                 triangle.z < mesh->vertex_count && triangle.w < mesh->part_count;
    }
    for (uint32_t i = 0; i < mesh->cluster_vertex_count; i++)
        valid &= mesh->cluster_vertices[i] < mesh->vertex_count;
    for (uint32_t i = 0; i < mesh->cluster_count; i++)
        valid &= cluster_is_valid(mesh, &mesh->clusters[i]);
    return valid;
}

static bool deformation_is_valid(const brume_mesh_data *mesh) {
    bool valid = true;
    for (size_t i = 0; i < (size_t)mesh->vertex_count * mesh->influence_count; i++)
        valid &= !mesh->influences[i] || (mesh->influences[i] & UINT16_MAX) < mesh->joint_count;
    for (size_t i = 0; i < count_morph_starts(mesh); i++)
        valid &= mesh->morph_starts[i] <= mesh->morph_offset_count;
    for (uint32_t i = 0; i < mesh->morph_offset_count; i++)
        valid &= mesh->morph_offsets[i].target < mesh->morph_count;
    return valid;
}

static bool bvh_is_valid(const brume_mesh_data *mesh) {
    bool valid = (mesh->bvh_node_count == 0) == (mesh->triangle_count == 0);
    for (uint32_t i = 0; i < mesh->bvh_node_count; i++) {
        const brume_bvh_node *node = &mesh->bvh_nodes[i];
        const size_t node_count = __builtin_popcount(brume_bvh_node_slots(node));
        const size_t leaf_count = __builtin_popcount(brume_bvh_leaf_slots(node));
        valid &= node->first_node > i && node->first_node + node_count <= mesh->bvh_node_count &&
                 node->first_leaf + leaf_count <= mesh->bvh_leaf_count;
    }
    for (uint32_t i = 0; i < mesh->bvh_leaf_count; i++) {
        const brume_bvh_leaf *leaf = &mesh->bvh_leaves[i];
        valid &= leaf->first_triangle < mesh->triangle_count &&
                 leaf->second_triangle < mesh->triangle_count && leaf->part < mesh->part_count;
    }
    return valid;
}

/* Shaders follow these indices through raw addresses, so every one is checked. */
bool brume_mesh_decode(brume_reader *reader, brume_mesh_data *mesh, brume_error *error) {
    if (!read_arrays(reader, mesh) || !triangles_are_valid(mesh) || !deformation_is_valid(mesh) ||
        !bvh_is_valid(mesh))
        return brume_fail(error, BRUME_ERROR_CORRUPT, "a stored mesh is damaged");
    return true;
}
