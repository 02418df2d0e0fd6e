/* An entry is a place in `cluster_vertices`. The triangles of entries go through meshoptimizer's
 * index codec. A corner's vertex is then nearly always the one that its entry had last, and
 * otherwise new or recent, because vertices are numbered in the order of their first use. */
#include "format/mesh_streams_triangles.h"

#include <assert.h>
#include <meshoptimizer.h>

/* 0 for the first vertex not yet used, and else how far back from it. */
static uint32_t code_of_vertex(uint32_t vertex, uint32_t *used_count) {
    const uint32_t code = *used_count - vertex;
    *used_count += code == 0;
    return code;
}

static uint32_t vertex_of_code(uint32_t code, uint32_t *used_count) {
    const uint32_t vertex = *used_count - code;
    *used_count += code == 0;
    return vertex;
}

static void add_cluster(brume_mesh_streams *streams, const brume_mesh_data *mesh,
                        const brume_cluster *cluster, uint32_t *used_count, brume_uvec3 *entries) {
    uint32_t latest[BRUME_CLUSTER_SIZE] = {0};
    for (uint32_t entry = 0; entry < cluster->vertex_count; entry++) {
        latest[entry] = mesh->cluster_vertices[cluster->first_vertex + entry];
        brume_put_integer(&streams->entry_codes, code_of_vertex(latest[entry], used_count), 4);
    }
    for (uint32_t index = 0; index < cluster->triangle_count; index++) {
        const uint32_t triangle = cluster->first_triangle + index;
        assert(mesh->triangles[triangle].w == cluster->part);
        for (int corner = 0; corner < 3; corner++) {
            const uint32_t entry = mesh->cluster_triangles[triangle] >> 8 * corner & UINT8_MAX;
            const uint32_t vertex = mesh->triangles[triangle].raw[corner];
            const uint32_t code =
                vertex == latest[entry] ? 0 : 1 + code_of_vertex(vertex, used_count);
            brume_put_integer(&streams->corner_codes, code, 4);
            latest[entry] = vertex;
            entries[triangle].raw[corner] = cluster->first_vertex + entry;
        }
    }
}

/* The codec may start a triangle from any of its corners, so decoding shows how to turn it back. */
static void add_entries(brume_mesh_streams *streams, const brume_mesh_data *mesh,
                        const brume_uvec3 *entries) {
    const size_t corner_count = (size_t)3 * mesh->triangle_count;
    const size_t capacity =
        meshopt_encodeIndexBufferBound(corner_count, mesh->cluster_vertex_count);
    uint8_t *encoded = brume_allocate(capacity, 1);
    const size_t size =
        meshopt_encodeIndexBuffer(encoded, capacity, (const uint32_t *)entries, corner_count);
    brume_uvec3 *turned = brume_allocate(mesh->triangle_count, sizeof *turned);
    meshopt_decodeIndexBuffer(turned, corner_count, sizeof(uint32_t), encoded, size);
    for (uint32_t triangle = 0; triangle < mesh->triangle_count; triangle++) {
        const uint32_t first = entries[triangle].x;
        brume_array_push(&streams->turns,
                         (turned[triangle].y == first) + 2 * (turned[triangle].z == first));
    }
    brume_write_bytes(&streams->corners, encoded, size);
    free(turned);
    free(encoded);
}

void brume_mesh_streams_add_triangles(brume_mesh_streams *streams, const brume_mesh_data *mesh) {
    brume_uvec3 *entries = brume_allocate(mesh->triangle_count, sizeof *entries);
    uint32_t used_count = 0;
    for (uint32_t cluster = 0; cluster < mesh->cluster_count; cluster++)
        add_cluster(streams, mesh, &mesh->clusters[cluster], &used_count, entries);
    add_entries(streams, mesh, entries);
    free(entries);
}

typedef struct triangle_decoder {
    const uint32_t *entry_codes;
    const brume_uvec3 *corner_codes, *turned;
    const uint8_t *turns;
    uint32_t vertex_count, used_count;
    brume_uvec4 *triangles;
    uint32_t *cluster_vertices, *cluster_triangles;
} triangle_decoder;

static bool take_cluster(triangle_decoder *decoder, const brume_cluster *cluster) {
    uint32_t latest[BRUME_CLUSTER_SIZE] = {0};
    bool sound = true;
    for (uint32_t entry = 0; entry < cluster->vertex_count; entry++) {
        const uint32_t place = cluster->first_vertex + entry;
        latest[entry] = vertex_of_code(decoder->entry_codes[place], &decoder->used_count);
        decoder->cluster_vertices[place] = latest[entry];
        sound &= latest[entry] < decoder->vertex_count;
    }
    for (uint32_t index = 0; index < cluster->triangle_count; index++) {
        const uint32_t triangle = cluster->first_triangle + index;
        decoder->triangles[triangle].w = cluster->part;
        for (int corner = 0; corner < 3; corner++) {
            const int turned_corner = (corner + decoder->turns[triangle]) % 3;
            const uint32_t entry =
                decoder->turned[triangle].raw[turned_corner] - cluster->first_vertex;
            if (entry >= cluster->vertex_count)
                return false;
            const uint32_t code = decoder->corner_codes[triangle].raw[corner];
            if (code)
                latest[entry] = vertex_of_code(code - 1, &decoder->used_count);
            decoder->triangles[triangle].raw[corner] = latest[entry];
            decoder->cluster_triangles[triangle] |= entry << 8 * corner;
            sound &= latest[entry] < decoder->vertex_count;
        }
    }
    return sound;
}

static bool clusters_cover_mesh(const brume_mesh_data *mesh) {
    uint64_t triangle_count = 0, entry_count = 0;
    for (uint32_t index = 0; index < mesh->cluster_count; index++) {
        const brume_cluster *cluster = &mesh->clusters[index];
        if (cluster->first_triangle != triangle_count || cluster->first_vertex != entry_count ||
            BRUME_MAX(cluster->triangle_count, cluster->vertex_count) > BRUME_CLUSTER_SIZE)
            return false;
        triangle_count += cluster->triangle_count;
        entry_count += cluster->vertex_count;
    }
    return triangle_count == mesh->triangle_count && entry_count == mesh->cluster_vertex_count;
}

bool brume_mesh_streams_take_triangles(brume_mesh_readers *readers, uint32_t corner_bytes,
                                       brume_mesh_data *mesh) {
    const size_t count = mesh->triangle_count;
    const uint8_t *encoded = brume_take_items(&readers->corners, corner_bytes, 1);
    triangle_decoder decoder = {
        .entry_codes = brume_take_items(&readers->entry_codes, mesh->cluster_vertex_count, 4),
        .corner_codes = brume_take_items(&readers->corner_codes, count, sizeof(brume_uvec3)),
        .turns = brume_take_items(&readers->turns, count, 1),
        .vertex_count = mesh->vertex_count,
    };
    if (!encoded || readers->entry_codes.failed || readers->corner_codes.failed ||
        readers->turns.failed || !clusters_cover_mesh(mesh))
        return false;
    mesh->triangles = decoder.triangles = brume_allocate(count, sizeof(brume_uvec4));
    mesh->cluster_triangles = decoder.cluster_triangles = brume_allocate(count, 4);
    mesh->cluster_vertices = decoder.cluster_vertices =
        brume_allocate(mesh->cluster_vertex_count, 4);
    brume_uvec3 *turned = brume_allocate(count, sizeof *turned);
    decoder.turned = turned;
    bool sound =
        meshopt_decodeIndexBuffer(turned, 3 * count, sizeof(uint32_t), encoded, corner_bytes) == 0;
    for (uint32_t cluster = 0; sound && cluster < mesh->cluster_count; cluster++)
        sound = take_cluster(&decoder, &mesh->clusters[cluster]);
    free(turned);
    return sound;
}
