#include "export/gltf/primitives.h"

#include "export/unpack.h"
#include "format/mesh_vertices.h"

#include <math.h>

typedef struct shape_writer {
    brume_glb *glb;
    const brume_glb_batch *batch;
    const brume_mesh_data *mesh;
    size_t count; /* of corners */
    json_t *attributes;
} shape_writer;

/* Frees the items. */
static void set_attribute(const shape_writer *writer, const char *name, void *items, uint32_t width,
                          brume_glb_component component) {
    const brume_glb_array array = {items,     writer->count,      width,
                                   component, BRUME_GLB_VERTICES, strcmp(name, "POSITION") == 0};
    brume_glb_set_index(writer->attributes, name, brume_glb_add_accessor(writer->glb, array));
    free(items);
}

static uint32_t vertex_at(const shape_writer *writer, size_t corner) {
    return writer->batch->corners.items[corner].vertex;
}

static void write_positions(const shape_writer *writer) {
    const brume_dvec3 origin = writer->mesh->origin;
    const brume_vec3 offset = {{(float)origin.x, (float)origin.y, (float)origin.z}};
    brume_vec3 *positions = brume_allocate(writer->count, sizeof *positions);
    for (size_t index = 0; index < writer->count; index++)
        positions[index] = glms_vec3_add(writer->mesh->positions[vertex_at(writer, index)], offset);
    set_attribute(writer, "POSITION", positions, 3, BRUME_GLB_FLOAT);
}

/* glTF wants a unit vector even where there is no area. */
static brume_vec3 flat_normal(const brume_mesh_data *mesh, uint32_t triangle) {
    const brume_dvec3 normal = brume_export_face_normal(mesh, triangle);
    if (brume_dvec3_length(normal) == 0)
        return (brume_vec3){{0, 1, 0}};
    return (brume_vec3){{(float)normal.x, (float)normal.y, (float)normal.z}};
}

static void write_normals(const shape_writer *writer) {
    const brume_mesh_data *mesh = writer->mesh;
    brume_vec3 *normals = brume_allocate(writer->count, sizeof *normals);
    for (size_t index = 0; index < writer->count; index++) {
        const brume_glb_corner corner = writer->batch->corners.items[index];
        normals[index] = mesh->vertices[corner.vertex].normal == BRUME_NO_DIRECTION
                             ? flat_normal(mesh, corner.triangle)
                             : brume_export_normal(mesh, corner.vertex);
    }
    set_attribute(writer, "NORMAL", normals, 3, BRUME_GLB_FLOAT);
}

/* If any is missing, they are left for the reader to make from the UVs. */
static void write_tangents(const shape_writer *writer) {
    for (size_t index = 0; index < writer->count; index++)
        if (writer->mesh->vertices[vertex_at(writer, index)].tangent == BRUME_NO_DIRECTION)
            return;
    brume_vec4 *tangents = brume_allocate(writer->count, sizeof *tangents);
    for (size_t index = 0; index < writer->count; index++)
        tangents[index] = brume_export_tangent(writer->mesh, vertex_at(writer, index));
    set_attribute(writer, "TANGENT", tangents, 4, BRUME_GLB_FLOAT);
}

static void write_uvs(const shape_writer *writer, uint32_t set) {
    brume_vec2 *uvs = brume_allocate(writer->count, sizeof *uvs);
    for (size_t index = 0; index < writer->count; index++)
        uvs[index] = brume_export_uv(writer->mesh, vertex_at(writer, index), set);
    set_attribute(writer, set ? "TEXCOORD_1" : "TEXCOORD_0", uvs, 2, BRUME_GLB_FLOAT);
}

typedef struct binding {
    uint16_t joints[BRUME_MAX_INFLUENCES], weights[BRUME_MAX_INFLUENCES];
    uint32_t count;
} binding;

/* glTF allows no joint twice, and no vertex without one. */
static binding bind_vertex(const brume_mesh_data *mesh, uint32_t vertex, uint32_t first_bone) {
    binding bound = {0};
    for (uint32_t index = 0; index < mesh->influence_count; index++) {
        const uint32_t influence = mesh->influences[(size_t)vertex * mesh->influence_count + index];
        if (influence >> 16 == 0)
            break;
        const uint16_t joint = (uint16_t)(first_bone + influence);
        uint32_t place = 0;
        while (place < bound.count && bound.joints[place] != joint)
            place++;
        bound.joints[place] = joint;
        bound.weights[place] += influence >> 16;
        bound.count = BRUME_MAX(bound.count, place + 1);
    }
    return bound.count ? bound : (binding){.weights = {BRUME_FULL_WEIGHT}, .count = 1};
}

/* Writes four for each vertex, and tells whether any has more after those. */
static bool write_influences(const shape_writer *writer, uint32_t set, uint32_t first_bone) {
    uint16_t(*joints)[4] = brume_allocate(writer->count, sizeof *joints);
    uint16_t(*weights)[4] = brume_allocate(writer->count, sizeof *weights);
    bool has_more = false;
    for (size_t index = 0; index < writer->count; index++) {
        const binding bound = bind_vertex(writer->mesh, vertex_at(writer, index), first_bone);
        memcpy(joints[index], &bound.joints[4 * set], sizeof *joints);
        memcpy(weights[index], &bound.weights[4 * set], sizeof *weights);
        has_more |= bound.count > 4 * (set + 1);
    }
    set_attribute(writer, set ? "JOINTS_1" : "JOINTS_0", joints, 4, BRUME_GLB_UINT16);
    set_attribute(writer, set ? "WEIGHTS_1" : "WEIGHTS_0", weights, 4, BRUME_GLB_UNORM16);
    return has_more;
}

static brume_morph_offset find_offset(const brume_mesh_data *mesh, uint32_t vertex,
                                      uint32_t target) {
    for (uint32_t at = mesh->morph_starts[vertex]; at < mesh->morph_starts[vertex + 1]; at++)
        if (mesh->morph_offsets[at].target == target)
            return mesh->morph_offsets[at];
    return (brume_morph_offset){0};
}

/* It moves those of the three attributes that the primitive has. */
static json_t *write_target(const shape_writer *base, uint32_t target) {
    static const char *const names[] = {"POSITION", "NORMAL", "TANGENT"};
    shape_writer writer = *base;
    writer.attributes = json_object();
    for (size_t kind = 0; kind < BRUME_COUNT(names); kind++) {
        if (!json_object_get(base->attributes, names[kind]))
            continue;
        brume_vec3 *offsets = brume_allocate(writer.count, sizeof *offsets);
        for (size_t index = 0; index < writer.count; index++) {
            const brume_morph_offset offset =
                find_offset(writer.mesh, vertex_at(&writer, index), target);
            offsets[index] = (brume_vec3[]){offset.position, offset.normal, offset.tangent}[kind];
        }
        set_attribute(&writer, names[kind], offsets, 3, BRUME_GLB_FLOAT);
    }
    return writer.attributes;
}

static uint32_t add_indices(brume_glb *glb, const brume_glb_batch *batch) {
    uint16_t *indices = brume_allocate(batch->indices.count, sizeof *indices);
    for (size_t index = 0; index < batch->indices.count; index++)
        indices[index] = (uint16_t)batch->indices.items[index];
    const uint32_t accessor = brume_glb_add_accessor(
        glb, (brume_glb_array){indices, batch->indices.count, 1, BRUME_GLB_UINT16,
                               BRUME_GLB_TRIANGLES, false});
    free(indices);
    return accessor;
}

json_t *brume_glb_shape(brume_glb *glb, const brume_glb_batch *batch,
                        const brume_glb_needs *needs) {
    const shape_writer writer = {glb, batch, batch->mesh, batch->corners.count, json_object()};
    write_positions(&writer);
    if (batch->has_normals)
        write_normals(&writer);
    if (batch->has_normals && needs->tangents)
        write_tangents(&writer);
    for (uint32_t set = 0; set < needs->uv_set_count; set++)
        write_uvs(&writer, set);
    if (needs->joints && write_influences(&writer, 0, needs->first_bone))
        write_influences(&writer, 1, needs->first_bone);
    json_t *primitive =
        json_pack("{s:o s:i}", "attributes", writer.attributes, "indices", add_indices(glb, batch));
    for (uint32_t target = 0; target < batch->mesh->morph_count; target++)
        brume_glb_append(primitive, "targets", write_target(&writer, target));
    return primitive;
}

uint32_t brume_glb_add_colors(brume_glb *glb, const brume_glb_batch *batch,
                              const brume_glb_paint *paints) {
    uint16_t(*colors)[4] = brume_allocate(batch->corners.count, sizeof *colors);
    bool is_white = true;
    for (size_t index = 0; index < batch->corners.count; index++) {
        const brume_glb_corner corner = batch->corners.items[index];
        const brume_vec4 tint = paints[batch->mesh->triangles[corner.triangle].w].tint;
        const brume_vec4 color = brume_export_color(batch->mesh, corner.vertex);
        for (int channel = 0; channel < 4; channel++) {
            const float value = glm_clamp_zo(color.raw[channel] * tint.raw[channel]);
            colors[index][channel] = (uint16_t)lroundf(value * UINT16_MAX);
            is_white &= colors[index][channel] == UINT16_MAX;
        }
    }
    const brume_glb_array array = {
        colors, batch->corners.count, 4, BRUME_GLB_UNORM16, BRUME_GLB_VERTICES, false};
    const uint32_t accessor = is_white ? BRUME_NONE : brume_glb_add_accessor(glb, array);
    free(colors);
    return accessor;
}
