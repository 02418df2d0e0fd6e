#include "export/rest_shape.h"

#include "export/unpack.h"

typedef struct plain_mesh {
    brume_vec3 *positions, *normals;
    brume_vec4 *tangents, *colors;
    brume_vec2 *uvs[2];
    uint16_t *joints;
    float *weights;
    uint32_t *indices, *slots;
} plain_mesh;

static brume_vec3 add_scaled(brume_vec3 base, brume_vec3 offset, float weight) {
    return glms_vec3_add(base, glms_vec3_scale(offset, weight));
}

static void morph_vertex(const brume_mesh_data *mesh, const float *weights, uint32_t vertex,
                         plain_mesh *plain) {
    const brume_vec4 signed_tangent = brume_export_tangent(mesh, vertex);
    brume_vec3 position = mesh->positions[vertex], normal = brume_export_normal(mesh, vertex);
    brume_vec3 tangent = glms_vec3(signed_tangent);
    for (uint32_t at = mesh->morph_starts[vertex]; at < mesh->morph_starts[vertex + 1]; at++) {
        const brume_morph_offset *offset = &mesh->morph_offsets[at];
        position = add_scaled(position, offset->position, weights[offset->target]);
        normal = add_scaled(normal, offset->normal, weights[offset->target]);
        tangent = add_scaled(tangent, offset->tangent, weights[offset->target]);
    }
    plain->positions[vertex] = position;
    plain->normals[vertex] = normal;
    plain->tangents[vertex] = glms_vec4(tangent, signed_tangent.w);
}

static plain_mesh unpack_morphed(const brume_mesh_data *mesh, const float *weights) {
    const size_t count = mesh->vertex_count, influence_count = count * mesh->influence_count;
    plain_mesh plain = {
        .positions = brume_allocate(count, sizeof(brume_vec3)),
        .normals = brume_allocate(count, sizeof(brume_vec3)),
        .tangents = brume_allocate(count, sizeof(brume_vec4)),
        .colors = brume_allocate(count, sizeof(brume_vec4)),
        .uvs = {brume_allocate(count, sizeof(brume_vec2)),
                brume_allocate(count, sizeof(brume_vec2))},
        .joints = brume_allocate(influence_count, sizeof(uint16_t)),
        .weights = brume_allocate(influence_count, sizeof(float)),
        .indices = brume_allocate(mesh->triangle_count, sizeof(brume_uvec3)),
        .slots = brume_allocate(mesh->triangle_count, sizeof(uint32_t)),
    };
    for (uint32_t vertex = 0; vertex < count; vertex++) {
        morph_vertex(mesh, weights, vertex, &plain);
        plain.colors[vertex] = brume_export_color(mesh, vertex);
        for (uint32_t set = 0; set < 2; set++)
            plain.uvs[set][vertex] = brume_export_uv(mesh, vertex, set);
    }
    for (size_t index = 0; index < influence_count; index++) {
        plain.joints[index] = (uint16_t)mesh->influences[index];
        plain.weights[index] = (float)(mesh->influences[index] >> 16);
    }
    for (size_t index = 0; index < mesh->triangle_count; index++) {
        memcpy(&plain.indices[3 * index], mesh->triangles[index].raw, sizeof(brume_uvec3));
        plain.slots[index] = mesh->triangles[index].w;
    }
    return plain;
}

static void free_plain(plain_mesh *plain) {
    void *arrays[] = {plain->positions, plain->normals, plain->tangents, plain->colors,
                      plain->uvs[0],    plain->uvs[1],  plain->joints,   plain->weights,
                      plain->indices,   plain->slots};
    for (size_t index = 0; index < BRUME_COUNT(arrays); index++)
        free(arrays[index]);
}

brume_rest_shape *brume_rest_shape_create(const brume_mesh_data *mesh, const float *weights,
                                          brume_error *error) {
    plain_mesh plain = unpack_morphed(mesh, weights);
    const brume_part_source batch = {
        .vertex_count = mesh->vertex_count,
        .triangle_count = mesh->triangle_count,
        .indices = plain.indices,
        .positions = plain.positions->raw,
        .normals = plain.normals->raw,
        .tangents = plain.tangents->raw,
        .uvs = {plain.uvs[0]->raw, mesh->vertex_extras ? plain.uvs[1]->raw : NULL},
        .colors = mesh->vertex_extras ? plain.colors->raw : NULL,
        .influence_count = mesh->influence_count,
        .joints = plain.joints,
        .weights = plain.weights,
        .slots = plain.slots,
    };
    const brume_mesh_source source = {&batch, .part_count = 1, .slot_count = mesh->part_count};
    brume_rest_shape *shape = brume_allocate(1, sizeof *shape);
    const bool is_baked =
        brume_mesh_encode(&source, &shape->stored, error) &&
        brume_mesh_decode(&(brume_reader){.bytes = brume_writer_bytes(&shape->stored)},
                          &shape->mesh, error);
    free_plain(&plain);
    if (!is_baked)
        brume_rest_shape_destroy(shape);
    return is_baked ? shape : NULL;
}

void brume_rest_shape_destroy(brume_rest_shape *shape) {
    free(shape->stored.items);
    free(shape);
}
