#include "format/mesh_vertices.h"

#include <math.h>
#include <meshoptimizer.h>

/* Adding zero turns -0 into 0, which has other bytes. */
static float finite_or(float value, float otherwise) {
    return isfinite(value) ? value + 0.0F : otherwise;
}

static brume_vec2 read_uv(const float *uvs, size_t vertex) {
    if (!uvs)
        return (brume_vec2){{0, 0}};
    return (brume_vec2){{finite_or(uvs[2 * vertex], 0), finite_or(uvs[2 * vertex + 1], 0)}};
}

static brume_vec3 read_vector(const float *vectors, size_t vertex) {
    brume_vec3 vector = {{0, 0, 0}};
    for (int axis = 0; vectors && axis < 3; axis++)
        vector.raw[axis] = finite_or(vectors[3 * vertex + axis], 0);
    return vector;
}

static uint32_t pack_snorm(double value) {
    return (uint16_t)lround(value * INT16_MAX);
}

static uint32_t pack_direction(const float *direction) {
    const double size = (double)fabsf(direction[0]) + fabsf(direction[1]) + fabsf(direction[2]);
    if (!isfinite(size) || size == 0)
        return BRUME_NO_DIRECTION;
    const double x = direction[0] / size, y = direction[1] / size;
    if (direction[2] >= 0)
        return pack_snorm(x) | pack_snorm(y) << 16;
    return pack_snorm(copysign(1 - fabs(y), x)) | pack_snorm(copysign(1 - fabs(x), y)) << 16;
}

static uint32_t pack_tangent(const float *tangent) {
    const uint32_t packed = pack_direction(tangent);
    if (packed == BRUME_NO_DIRECTION)
        return packed;
    return (packed & ~1U) | (tangent[3] < 0);
}

static brume_uvec2 pack_color(const float *colors, size_t vertex) {
    brume_uvec2 packed = {{0, 0}};
    for (int channel = 0; channel < 4; channel++) {
        const float value = colors ? finite_or(colors[4 * vertex + channel], 1) : 1;
        packed.raw[channel / 2] |= (uint32_t)lroundf(glm_clamp_zo(value) * UINT16_MAX)
                                   << (channel % 2 * 16);
    }
    return packed;
}

static void insert_descending(uint32_t *sorted, uint32_t count, uint32_t value) {
    for (; count > 0 && sorted[count - 1] < value; count--)
        sorted[count] = sorted[count - 1];
    sorted[count] = value;
}

/* A vertex without a usable weight follows its first joint. */
static void pack_influences(const uint16_t *joints, const float *weights, uint32_t count,
                            uint32_t *influences) {
    double cleaned[BRUME_MAX_INFLUENCES], sum = 0;
    for (uint32_t i = 0; i < count; i++) {
        cleaned[i] = fmaxf(finite_or(weights[i], 0), 0);
        sum += cleaned[i];
    }
    if (sum == 0) {
        influences[0] = joints[0] | BRUME_FULL_WEIGHT << 16;
        return;
    }
    uint32_t left = BRUME_FULL_WEIGHT;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t weight = (uint32_t)(cleaned[i] / sum * BRUME_FULL_WEIGHT);
        insert_descending(influences, i, weight ? joints[i] | weight << 16 : 0);
        left -= weight;
    }
    influences[0] += left << 16;
}

static void pack_vertex(const brume_part_source *part, size_t index, brume_packed_vertex *vertex) {
    vertex->place.position = read_vector(part->positions, index);
    if (part->influence_count)
        pack_influences(&part->joints[index * part->influence_count],
                        &part->weights[index * part->influence_count], part->influence_count,
                        vertex->place.influences);
    vertex->attributes = (brume_vertex){
        .normal = part->normals ? pack_direction(&part->normals[3 * index]) : BRUME_NO_DIRECTION,
        .tangent = part->tangents ? pack_tangent(&part->tangents[4 * index]) : BRUME_NO_DIRECTION,
        .uv = read_uv(part->uvs[0], index),
    };
    vertex->extra.second_uv = read_uv(part->uvs[1], index);
    vertex->extra.color = pack_color(part->colors, index);
}

/* Splits each class of vertices where their offsets differ. */
static void refine_classes(uint32_t *classes, const float *offsets, uint32_t count) {
    if (!offsets)
        return;
    /* In one array, since the library's call for several insists on whole triangles. */
    brume_uvec4 *keys = brume_allocate(count, sizeof *keys);
    for (size_t i = 0; i < count; i++) {
        memcpy(keys[i].raw, &offsets[3 * i], sizeof(brume_vec3));
        keys[i].w = classes[i];
    }
    meshopt_generateVertexRemap(classes, NULL, count, keys, count, sizeof *keys);
    free(keys);
}

static void classify_morphs(const brume_part_source *part, uint32_t morph_count,
                            brume_packed_vertex *vertices) {
    uint32_t *by_position = brume_allocate(part->vertex_count, sizeof *by_position);
    uint32_t *by_direction = brume_allocate(part->vertex_count, sizeof *by_direction);
    for (uint32_t target = 0; target < morph_count; target++) {
        refine_classes(by_position, part->morphs[target].positions, part->vertex_count);
        refine_classes(by_direction, part->morphs[target].normals, part->vertex_count);
        refine_classes(by_direction, part->morphs[target].tangents, part->vertex_count);
    }
    for (uint32_t i = 0; i < part->vertex_count; i++) {
        vertices[i].place.position_morphs = by_position[i];
        vertices[i].direction_morphs = by_direction[i];
    }
    free(by_position);
    free(by_direction);
}

brume_packed_vertex *brume_pack_vertices(const brume_part_source *part, uint32_t morph_count) {
    brume_packed_vertex *vertices = brume_allocate(part->vertex_count, sizeof *vertices);
    for (uint32_t i = 0; i < part->vertex_count; i++)
        pack_vertex(part, i, &vertices[i]);
    if (part->morphs)
        classify_morphs(part, morph_count, vertices);
    return vertices;
}

brume_packed_vertex *brume_copy_vertices(const brume_mesh_data *mesh, uint32_t first,
                                         uint32_t count) {
    brume_packed_vertex *vertices = brume_allocate(count, sizeof *vertices);
    for (size_t index = first; index < (size_t)first + count; index++) {
        brume_packed_vertex *vertex = &vertices[index - first];
        vertex->place.position = mesh->positions[index];
        vertex->attributes = mesh->vertices[index];
        if (mesh->vertex_extras)
            vertex->extra = mesh->vertex_extras[index];
        for (uint32_t i = 0; i < mesh->influence_count; i++)
            vertex->place.influences[i] = mesh->influences[index * mesh->influence_count + i];
    }
    return vertices;
}

bool brume_read_morph_offset(const brume_part_source *part, uint32_t target, uint32_t vertex,
                             brume_morph_offset *offset) {
    const brume_morph_source *morph = &part->morphs[target];
    *offset = (brume_morph_offset){
        .position = read_vector(morph->positions, vertex),
        .normal = read_vector(morph->normals, vertex),
        .tangent = read_vector(morph->tangents, vertex),
        .target = target,
    };
    return !glms_vec3_eq(offset->position, 0) || !glms_vec3_eq(offset->normal, 0) ||
           !glms_vec3_eq(offset->tangent, 0);
}
